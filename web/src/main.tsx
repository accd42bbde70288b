import { render } from 'preact';
import { App } from './shell/app.js';
import './styles/theme.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/data.css';
import './styles/investigate.css';

render(<App />, document.getElementById('console') as HTMLElement);
