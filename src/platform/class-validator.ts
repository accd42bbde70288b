import { createRequire } from 'node:module';
import type * as ClassValidator from 'class-validator';

/** The package's index would add a tenth of a second to every command, for rules that nothing here uses. */
function part(path: string): typeof ClassValidator {
  return createRequire(import.meta.url)(`class-validator/cjs/${path}.js`) as typeof ClassValidator;
}

export const { ValidateBy } = part('decorator/common/ValidateBy');
export const { isEmail } = part('decorator/string/IsEmail');
export const { isISO8601 } = part('decorator/string/IsISO8601');
export const { getMetadataStorage } = part('metadata/MetadataStorage');
export const { Validator } = part('validation/Validator');
