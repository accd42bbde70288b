import type { Provider, Type } from '@nestjs/common';
import type { AssessmentKind } from '../assessor.js';
import { IOC_ASSESSMENT, IocAssessmentsController } from './ioc-assessments.controller.js';
import { IocAssessor } from './ioc.assessor.js';

export { IOC_ASSESSMENT };
export { type Disposition, judge, type Judgement } from './judgement.js';

export const IOC_KINDS: readonly AssessmentKind[] = [IOC_ASSESSMENT];
export const IOC_CONTROLLERS: Type[] = [IocAssessmentsController];
export const IOC_SERVICES: Provider[] = [IocAssessor];
