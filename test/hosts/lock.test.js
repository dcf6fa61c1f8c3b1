// Whose a lock is, and whose a replaced file.

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Lock } from "../../dist/src/hosts/files/lock.js";
import { isLeftBehind, newOwnedName } from "../../dist/src/hosts/files/owner.js";
import { LockedFile } from "../../dist/src/hosts/node/locked-file.js";
import { launch, scratchFiles } from "../support/command.js";

const file = scratchFiles();
const urlOf = (name) => new URL(`../../dist/src/hosts/files/${name}`, import.meta.url);
const canRun = ([program, ...args]) => spawnSync(program, [...args, "true"]).status === 0;

async function takeFrom(path) {
  const lock = await Lock.take(path);
  onTestFinished(lock.release);
  return lock;
}

test("a stray file in the lock's folder is passed over, and left there", async () => {
  fs.mkdirSync(file("stray.book.lock"));
  const strays = [".DS_Store", `._${newOwnedName()}`].map((name) => file(join("stray.book.lock", name), "stray"));
  expect((await takeFrom(file("stray.book"))).isHeld).toBe(true);
  expect(strays.filter(fs.existsSync)).toEqual(strays);
});

describe.runIf(process.platform === "linux")("on Linux", () => {
  const [boot, start, machine, pid, ...uuid] = newOwnedName().split("-");
  const OTHER_BOOT = "0".repeat(12);
  const NO_PID = 2 ** 22 + 1;
  const MINUTE = 60_000;
  const DAY = 86_400_000;
  const beforeThisProcess = 1000 * process.uptime() + 10 * MINUTE;

  test.each([
    ["a paused process", false, [boot, start, machine, pid], 1000 * DAY],
    ["an earlier process with a live one's number", true, [boot, start - 1, machine, pid], 0],
    ["a live process on a machine of the same name", false, [OTHER_BOOT, start, machine, NO_PID], 0],
    ["a silent process on a machine of the same name", true, [OTHER_BOOT, start, machine, pid], 2 * MINUTE],
    ["an older arbre that lives", false, [machine, pid], 0],
    ["an older arbre that died", true, [machine, NO_PID], 0],
    ["an older arbre whose number a later process has", true, [machine, pid], beforeThisProcess],
  ])("the file of %s is left behind: %s", (_name, expected, owner, age) => {
    const path = file([...owner, ...uuid].join("-"), "");
    const touched = new Date(Date.now() - age);
    fs.utimesSync(path, touched, touched);
    expect(isLeftBehind(path, MINUTE)).toBe(expected);
  });

  test("a hard link to a file is refused while that is written, and only then", async () => {
    const path = file("first.book", "one\n");
    const link = file("linked.book");
    const first = await LockedFile.open(path);
    fs.linkSync(path, link);
    await expect(Lock.take(link)).rejects.toThrow(/another process is writing/);
    await first.close();
    const reader = fs.openSync(path, "r");
    onTestFinished(() => fs.closeSync(reader));
    expect((await takeFrom(link)).isHeld).toBe(true);
  });
});

const CONTAINER = ["unshare", "--pid", "--fork", "--mount-proc"];

test.runIf(canRun(CONTAINER))("a killed writer's number may pass to the next writer", { tags: "long" }, async () => {
  const writer = file(
    "writer.mjs",
    `import { Lock } from "${urlOf("lock.js")}";
    await Lock.take(process.argv[2]);
    process.stdout.write(process.pid + " ", () => process.kill(process.pid, "SIGKILL"));`,
  );
  // A restart need not get the same namespace, so the numbers are wound back within one.
  const script = 'for run in 1 2; do echo 99 > /proc/sys/kernel/ns_last_pid; "$@"; done';
  const args = [...CONTAINER.slice(1), "sh", "-c", script, "sh", process.execPath, writer, file("restarted.book")];
  expect(await launch(CONTAINER[0], args).ended).toMatchObject({ stdout: "100 100 " });
});

describe.each([
  ["root", ["env"], 1234],
  ["a root that may not chown", ["setpriv", "--bounding-set", "-chown"], 0],
  ["a root to whom the owner is unknown", ["unshare", "--map-root-user"], 0],
])("%s", (_name, wrapper, owner) => {
  test.runIf(process.getuid?.() === 0 && canRun(wrapper))(
    "replaces another user's file",
    { tags: "long" },
    async () => {
      const path = file("theirs.json", "old");
      fs.chownSync(path, 1234, 1234);
      fs.chmodSync(path, 0o666);
      const script = `import { Draft } from "${urlOf("draft.js")}";
      const draft = new Draft(process.argv[1]);
      draft.write("new");
      draft.commit();`;
      const replace = [process.execPath, "--input-type=module", "--eval", script, path];
      expect(await launch(wrapper[0], [...wrapper.slice(1), ...replace]).ended).toMatchObject({ status: 0 });
      expect(fs.statSync(path)).toMatchObject({ uid: owner, gid: owner, mode: fs.constants.S_IFREG | 0o666 });
      expect(fs.readFileSync(path, "utf8")).toBe("new");
    },
  );
});
