/** For a button that gives way to others when it is pressed: the second click of a double one would land on them. */
export function onSingleClick(act: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail <= 1) act();
  };
}
