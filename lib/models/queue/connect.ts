import { Redis } from "ioredis";
import type { QueueAddress } from "./address";

const CONNECT_MS = 2000;
/** A scanned page has several megabytes. */
const COMMAND_MS = 10_000;

/** A connection that fails rather than waits, and is never made again: whoever uses it can do without the queue. */
export async function connect({ options }: QueueAddress): Promise<Redis> {
  const redis = new Redis({
    ...options,
    lazyConnect: true,
    connectTimeout: CONNECT_MS,
    commandTimeout: COMMAND_MS,
    disconnectTimeout: 0,
    enableOfflineQueue: false,
    retryStrategy: null,
  });
  const failed = Promise.withResolvers<never>();
  // `connect` itself only says that the connection is closed.
  redis.on("error", failed.reject);
  const timer = setTimeout(() => failed.reject(new Error("it did not answer")), 2 * CONNECT_MS);
  try {
    await Promise.race([failed.promise, redis.connect()]);
    return redis;
  } catch (error) {
    redis.disconnect();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
