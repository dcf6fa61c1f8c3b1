/** The tuner finds the weights of a score by the calls of this function. */
export function weight(attacks: bool, forAttacker: i32, forDefender: i32): i32 {
  return attacks ? forAttacker : forDefender;
}
