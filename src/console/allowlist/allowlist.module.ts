import { Module } from '@nestjs/common';
import { AllowlistController } from './allowlist.controller.js';

@Module({ controllers: [AllowlistController] })
export class AllowlistModule {}
