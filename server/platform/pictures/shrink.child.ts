import sharp from 'sharp';
import { LIMITS } from '@contract/limits';
import { serveTask } from '../children';
import { shrinkTask } from './task';

serveTask(shrinkTask, ({ source, target, isSquare }) =>
  sharp(source, { failOn: 'error', limitInputPixels: LIMITS.imagePixels })
    .autoOrient()
    .resize(
      isSquare ? { width: 192, height: 192 } : { width: 640, height: 320, fit: 'inside', withoutEnlargement: true },
    )
    .png()
    .toFile(target)
    .then(
      () => true,
      () => false,
    ),
);
