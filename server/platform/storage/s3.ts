import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  paginateListObjectsV2,
  PutObjectCommand,
  S3Client,
  type S3ServiceException,
} from '@aws-sdk/client-s3';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { Bucket, Proxy } from '../config';
import { ApiError, messageOf } from '../errors';
import { proxyFor } from '../outbound/proxy';
import type { Storage } from './storage';

// The SDK would warn at each start on Node 20 about its own later versions.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const PUT_ATTEMPTS = 4;

function mayPass(error: unknown): boolean {
  const status = (error as Partial<S3ServiceException>).$metadata?.httpStatusCode ?? 500;
  return status >= 500 || status === 429 || (error as Error).name === 'RequestTimeout';
}

function unreachable(cause: unknown): never {
  if (cause instanceof NoSuchKey) throw Object.assign(cause, { code: 'ENOENT' });
  const refusal = new ApiError(503, 'storage-down', 'The file storage cannot be reached. Try again in a moment.');
  throw Object.assign(refusal, { cause: new Error(`S3_URL: ${messageOf(cause)}`) });
}

export function s3Storage({ endpoint, name: Bucket, region, credentials }: Bucket, anyProxy?: Proxy): Storage {
  const proxy = proxyFor(anyProxy, new URL(endpoint).hostname, new URL(endpoint).port);
  const client = new S3Client({
    endpoint,
    region,
    credentials,
    forcePathStyle: true,
    // Several S3-compatible stores refuse the checksums that are otherwise sent.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: {
      connectionTimeout: 5000,
      socketTimeout: 60_000,
      httpsAgent: proxy && new HttpsProxyAgent(proxy.url),
    },
  });
  return {
    async put(Key, path) {
      const { size: ContentLength } = await stat(path);
      // The SDK repeats other calls by itself, but cannot rewind a stream.
      for (let attempt = 1; ; attempt += 1) {
        const Body = createReadStream(path);
        try {
          return void (await client.send(new PutObjectCommand({ Bucket, Key, Body, ContentLength })));
        } catch (error) {
          if (attempt === PUT_ATTEMPTS || !mayPass(error)) unreachable(error);
        } finally {
          Body.destroy();
        }
        await sleep(200 * 2 ** attempt * Math.random());
      }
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
