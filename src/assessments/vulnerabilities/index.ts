import type { Provider, Type } from '@nestjs/common';
import type { AssessmentKind } from '../assessor.js';

export const VULNERABILITY_KINDS: readonly AssessmentKind[] = [];
export const VULNERABILITY_CONTROLLERS: Type[] = [];
export const VULNERABILITY_SERVICES: Provider[] = [];

export * from './environment-context.dto.js';
