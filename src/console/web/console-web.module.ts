import { Module } from '@nestjs/common';
import { ConsoleWebController } from './console-web.controller.js';

@Module({ controllers: [ConsoleWebController] })
export class ConsoleWebModule {}
