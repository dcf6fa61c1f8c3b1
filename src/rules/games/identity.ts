// When two states are the same position.

import type { Game, State } from "./game.js";

export function identityOf(game: Game, state: State): State {
  return game.key?.(state) ?? state;
}

function precedes(a: State, b: State): boolean {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return index < a.length && a[index] < b[index];
}

/** The least identity among a position and its symmetric images. */
export function symmetricIdentityOf(game: Game, state: State): State {
  const own = identityOf(game, state);
  let least = own;
  for (const image of game.symmetries?.(state) ?? []) {
    const identity = identityOf(game, image);
    if (precedes(identity, least)) least = identity;
  }
  // A game may fill the same images again at its next call.
  return least === own ? own : least.slice();
}

export function hashOf(identity: State): number {
  let hash = 0;
  for (let index = 0; index < identity.length; index++) {
    hash = Math.imul(hash ^ (hash >>> 15) ^ identity[index], 0x9e3779b1) + 1;
  }
  return (hash ^ (hash >>> 16)) >>> 0;
}

function asText(identity: State): string {
  const bytes = identity instanceof Uint8Array ? identity : new Uint8Array(identity.slice().buffer);
  // Spreading would be several times slower.
  return Reflect.apply(String.fromCharCode, undefined, bytes);
}

/** An identity as a string, for a Map. */
export function keyOf(game: Game, state: State): string {
  return asText(identityOf(game, state));
}

export function symmetricKeyOf(game: Game, state: State): string {
  return asText(symmetricIdentityOf(game, state));
}
