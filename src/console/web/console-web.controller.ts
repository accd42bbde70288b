import { readdir, readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Controller, Get, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import { ApiError, Operation, Text } from '../../platform/index.js';

/** Where Vite builds web/. The path is the same from src and from dist. */
const BUILT = new URL('../../../dist/public/', import.meta.url);

const PAGE_HEADERS = {
  'Content-Security-Policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    // With no policy allowed to make them, the browser refuses to turn any string into markup or script.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; '),
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-DNS-Prefetch-Control': 'off',
};

class AssetPath {
  @Text({ required: true }) file!: string;
}

@Controller('console')
export class ConsoleWebController {
  @Get()
  @Operation({ auth: 'public', summary: 'The web console' })
  async page(@Res() response: Response): Promise<void> {
    const page = await readFile(new URL('index.html', BUILT));
    response.set(PAGE_HEADERS).type('html').send(page);
  }

  @Get('assets/:file')
  @Operation({ auth: 'public', summary: "The console's scripts, styles and images" })
  async asset(@Param() { file }: AssetPath, @Res() response: Response): Promise<void> {
    const assets = new URL('assets/', BUILT);
    if (!(await readdir(assets)).includes(file)) throw new ApiError('not_found', 'The console has no such file.');
    const content = await readFile(new URL(file, assets));
    // A file's name holds the digest of its content.
    response.set('Cache-Control', 'public, max-age=31536000, immutable').type(extname(file)).send(content);
  }
}
