import { Module } from '@nestjs/common';
import { Importer } from './import/importer.js';

@Module({ providers: [Importer], exports: [Importer] })
export class SourcesModule {}
