import type { Module } from '../../platform/module';

export { fieldsOf } from './fields';
export { attachWriting } from './gateway';
export { documentNamed, type DocumentKind, type DocumentKinds, type DocumentRef } from './kind';
export { settleAll, upkeepOf } from './upkeep';

export const amending = (): Promise<typeof import('./amend')> => import('./amend');

/** It knows no noun, so it serves nothing until a flow gives it the kinds of document. */
export default {} satisfies Module;
