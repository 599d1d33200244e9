import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  paginateListObjectsV2,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import type { Bucket } from '../config';
import { ApiError, messageOf } from '../errors';
import type { Storage } from './storage';

// The SDK would warn at each start on Node 20 about its own later versions.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

function unreachable(cause: unknown): never {
  if (cause instanceof NoSuchKey) throw Object.assign(cause, { code: 'ENOENT' });
  const refusal = new ApiError(503, 'storage-down', 'The file storage cannot be reached. Try again in a moment.');
  throw Object.assign(refusal, { cause: new Error(`S3_URL: ${messageOf(cause)}`) });
}

export function s3Storage({ endpoint, name: Bucket, region, credentials }: Bucket): Storage {
  const client = new S3Client({
    endpoint,
    region,
    credentials,
    forcePathStyle: true,
    // Several S3-compatible stores refuse the checksums that are otherwise sent.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 5000, socketTimeout: 60_000 },
  });
  return {
    async put(Key, path) {
      const { size: ContentLength } = await stat(path);
      const Body = createReadStream(path);
      await client
        .send(new PutObjectCommand({ Bucket, Key, Body, ContentLength }))
        .catch(unreachable)
        .finally(() => Body.destroy());
    },
    async get(Key) {
      const { Body, ContentLength = 0 } = await client.send(new GetObjectCommand({ Bucket, Key })).catch(unreachable);
      return { content: Body as Readable, size: ContentLength };
    },
    delete: async (Key) => void (await client.send(new DeleteObjectCommand({ Bucket, Key })).catch(unreachable)),
    async list(Prefix) {
      const names: string[] = [];
      try {
        for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket, Prefix }))
          names.push(...Contents.flatMap(({ Key }) => Key ?? []));
      } catch (error) {
        unreachable(error);
      }
      return names;
    },
  };
}
