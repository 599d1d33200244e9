export const changedMeanwhile = (): Error =>
  new Error('Someone changed this text meanwhile, so the suggestion no longer fits. Close this and ask again.');
