import { isIP } from "node:net";
import type { RedisOptions } from "ioredis";
import { refuseOption } from "../../errors.js";

export interface Address {
  readonly url: string;
  /** Without the credentials, which must never be shown. */
  readonly shown: string;
  readonly tls?: RedisOptions["tls"];
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

export function parseAddress(text: string): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isWellFormed =
    url?.hostname &&
    /^rediss?:$/.test(url.protocol) &&
    /^\/?\d*$/.test(url.pathname) &&
    !url.hash &&
    !url.search.includes("@") &&
    [url.username, url.password].every(isDecodable);
  if (!isWellFormed) refuseOption("the Redis URL must look like redis://HOST:PORT, with any password percent-encoded");
  // ioredis knows the scheme in lower case only, and names no server in its handshake. A name is never an address.
  const servername = isIP(url.hostname.replace(/^\[|\]$/g, "")) ? undefined : url.hostname;
  return {
    url: url.href,
    shown: `${url.protocol}//${url.host}`,
    tls: url.protocol === "rediss:" ? { servername } : undefined,
  };
}
