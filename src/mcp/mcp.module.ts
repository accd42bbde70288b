import { Module } from '@nestjs/common';
import { McpController } from './mcp.controller.js';
import { Toolbox } from './toolbox.js';

@Module({ controllers: [McpController], providers: [Toolbox] })
export class McpModule {}
