import { Module } from '@nestjs/common';
import { PrioritizeController } from './prioritize.controller.js';
import { PrioritizeService } from './prioritize.service.js';

@Module({ controllers: [PrioritizeController], providers: [PrioritizeService] })
export class PrioritizeModule {}
