import type { Provider, Type } from '@nestjs/common';
import type { AssessmentKind } from '../assessor.js';

export const IOC_KINDS: readonly AssessmentKind[] = [];
export const IOC_CONTROLLERS: Type[] = [];
export const IOC_SERVICES: Provider[] = [];
