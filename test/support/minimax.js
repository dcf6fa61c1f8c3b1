// The reference: minimax on the rules, with no cut-off of any kind.

export const WIN = 32_000;

export function after(game, state, move) {
  const next = state.slice();
  game.play(next, move);
  return next;
}

function finalValue(game, state) {
  const result = game.result(state);
  if (result === undefined) return undefined;
  if (result === "draw") return 0;
  return result === game.toMove(state) ? WIN : -WIN;
}

export function worthOf(game, state, next, value) {
  const later = value - Math.sign(value);
  return game.toMove(next) === game.toMove(state) ? later : 0 - later;
}

/** A function that gives a state's value for the side to move: WIN less the plies to a win, or the negative. */
export function minimax(game) {
  const values = new Map();
  return function valueAt(state) {
    const key = String.fromCharCode(...state);
    if (!values.has(key)) {
      const worths = () =>
        game.moves(state).map((move) => {
          const next = after(game, state, move);
          return worthOf(game, state, next, valueAt(next));
        });
      values.set(key, finalValue(game, state) ?? Math.max(...worths()));
    }
    return values.get(key);
  };
}

/** Every state that play can reach. */
export function reachable(game, root = game.start()) {
  const states = new Map([[root.join(), root]]);
  for (const state of states.values()) {
    if (game.result(state) !== undefined) continue;
    for (const move of game.moves(state)) {
      const next = after(game, state, move);
      if (!states.has(next.join())) states.set(next.join(), next);
    }
  }
  return [...states.values()];
}

/** Minimax for a game with cycles: it looks one ply further each round, until no value changes. */
export function iteratedMinimax(game) {
  const states = reachable(game);
  let values = new Map(states.map((state) => [state.join(), 0]));
  const look = (state) =>
    finalValue(game, state) ??
    Math.max(
      ...game.moves(state).map((move) => {
        const next = after(game, state, move);
        return worthOf(game, state, next, values.get(next.join()));
      }),
    );
  for (let hasChanged = true; hasChanged; ) {
    const deeper = new Map(states.map((state) => [state.join(), look(state)]));
    hasChanged = [...deeper].some(([key, value]) => values.get(key) !== value);
    values = deeper;
  }
  return (state) => values.get(state.join());
}

/** A value as the fields of a result. */
export function asResult(value) {
  if (value === 0) return { outcome: "draw" };
  return { outcome: value > 0 ? "win" : "loss", plies: WIN - Math.abs(value) };
}

/** A function that gives the margin by which the side to move ends ahead. */
export function marginMinimax(game) {
  const leads = new Map();
  function leadAt(state) {
    const key = state.join();
    if (!leads.has(key) && game.result(state) !== undefined) leads.set(key, game.margin(state));
    if (!leads.has(key)) {
      const choose = game.toMove(state) === "first" ? Math.max : Math.min;
      leads.set(key, choose(...game.moves(state).map((move) => leadAt(after(game, state, move)))));
    }
    return leads.get(key);
  }
  return (state) => (game.toMove(state) === "first" ? leadAt(state) : 0 - leadAt(state));
}
