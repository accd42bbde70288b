import type { VNode } from 'preact';
import logo from '../logo.svg';

export function Brand(): VNode {
  return (
    <div class="brand">
      <img src={logo} alt="" width="28" height="28" />
      Threat Investigation
    </div>
  );
}
