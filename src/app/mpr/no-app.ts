import { UserError } from '../../platform/errors.ts';

/** There is no app to open, as opposed to one that is damaged or one of several. */
export class NoAppError extends UserError {}
