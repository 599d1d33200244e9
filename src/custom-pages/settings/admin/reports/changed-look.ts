import { changesBetween } from '../../../../dataProvider/changes';

/** Only the settings that were changed, so that a save overwrites nobody else's. */
export const changedLook = <Values extends { look?: object }>(changes: Values, before: { look?: object }): Values =>
  changes.look ? { ...changes, look: changesBetween(before.look ?? {}, changes.look) } : changes;
