import { Module } from '@nestjs/common';
import { Importer } from './import/importer.js';
import { StarterSet } from './starter/starter-set.js';

@Module({ providers: [Importer, StarterSet], exports: [Importer, StarterSet] })
export class SourcesModule {}
