import { createRequire } from 'node:module';
import { Controller, Get, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Choice } from '../dto/index.js';
import { Operation, OperationRegistry } from '../operations/index.js';
import { describeApi } from './openapi.js';

const POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Threat Investigation API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="docs"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>`;
const START = "SwaggerUIBundle({ url: '/openapi.json', dom_id: '#docs', deepLinking: true, validatorUrl: null });";

class DocsFile {
  @Choice(['swagger-ui.css', 'swagger-ui-bundle.js', 'start.js'], { required: true }) file!: string;
}

@Controller()
export class DocsController {
  /** As bytes, which every reply shares however slowly it is read. */
  private document: Buffer | undefined;

  constructor(private readonly registry: OperationRegistry) {}

  @Get('openapi.json')
  @Operation({ auth: 'public', summary: 'The API as OpenAPI 3.1' })
  openApi(@Res() response: Response): void {
    response.type('json').send((this.document ??= Buffer.from(JSON.stringify(describeApi(this.registry.all)))));
  }

  @Get('docs')
  @Operation({ auth: 'public', summary: 'The API reference' })
  page(@Res() response: Response): void {
    response.set('Content-Security-Policy', POLICY).type('html').send(PAGE);
  }

  @Get('docs/:file')
  @Operation({ auth: 'public', summary: "The reference's scripts and styles" })
  file(@Param() { file }: DocsFile, @Res() response: Response): void {
    if (file === 'start.js') response.type('js').send(START);
    else response.sendFile(createRequire(import.meta.url).resolve(`swagger-ui-dist/${file}`), { dotfiles: 'allow' });
  }
}
