import { isIP } from "node:net";
import { unescape as decode } from "node:querystring";
import type { RedisOptions } from "ioredis";
import { refuseOption } from "../../errors.js";

/** What is `shown` lacks the credentials, which must never be printed. */
export function parseAddress(text: string): { url: string; shown: string; tls?: RedisOptions["tls"] } {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isWellFormed =
    url?.hostname &&
    /^rediss?:$/.test(url.protocol) &&
    /^\/?\d*$/.test(url.pathname) &&
    !url.hash &&
    !url.search.includes("@") &&
    // A % that begins no character stays, or is decoded as the replacement character.
    !/%|\uFFFD/.test(decode(`${url.username}:${url.password}`.replaceAll("%25", "")));
  if (!isWellFormed) refuseOption("the Redis URL must look like redis://HOST:PORT, with any password percent-encoded");
  // ioredis knows the scheme in lower case only, and names no server in its handshake. A name is never an address.
  const servername = isIP(url.hostname.replace(/^\[|\]$/g, "")) ? undefined : url.hostname;
  const tls = url.protocol === "rediss:" ? { servername } : undefined;
  return { url: url.href, shown: `${url.protocol}//${url.host}`, tls };
}
