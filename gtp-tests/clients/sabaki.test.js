// Drives the executable through @sabaki/gtp, the controller that Sabaki uses.

import assert from "node:assert/strict";
import { once } from "node:events";
import { devNull } from "node:os";
import { test } from "node:test";
import gtp from "@sabaki/gtp";

function connect(t, ...options) {
  const controller = new gtp.Controller(process.env.HOSHI, ["--visits", "100", "--seed", "1", ...options], { env: { ...process.env, HOSHI_HOME: devNull } });
  const tracker = new gtp.ControllerStateTracker(controller);
  const sent = [];
  controller.on("command-sent", ({ command }) => sent.push(command.name));
  controller.start();
  t.after(() => controller.kill());
  const ask = async (name, ...args) => {
    const { error, content } = await controller.sendCommand({ name, args });
    assert.ok(!error, content);
    return content;
  };
  return { controller, tracker, ask, sent };
}

const plays = (...moves) => moves.map((move) => ({ name: "play", args: move.split(" ") }));

test("it answers a pipelined handshake, syncs, and retreats by undo", async (t) => {
  const { tracker, ask, sent } = connect(t);
  const [name, , protocol, commands] = await Promise.all(["name", "version", "protocol_version", "list_commands"].map((c) => ask(c)));
  assert.deepEqual([name, protocol], ["Hoshi", "2"]);
  assert.ok(commands.split("\n").includes("kata-analyze"));

  const history = [{ name: "set_free_handicap", args: ["C3", "G7"] }, ...plays("W E5", "B C7", "W G3", "B E3")];
  await tracker.sync({ komi: 0, boardsize: [9, 9], history });
  assert.equal(await ask("get_komi"), "0.0");
  sent.length = 0;
  await tracker.sync({ history: history.slice(0, 4) });
  assert.deepEqual(sent.filter((command) => command !== "list_commands"), ["undo"]);
  assert.equal(await ask("list_stones", "b"), "C7 G7 C3");
});

for (const evaluator of ["network", "playouts"]) {
  test(`analysis with ${evaluator} streams until it is aborted, and moves are tracked`, async (t) => {
    const { controller, tracker, ask } = connect(t, "--evaluator", evaluator);
    await tracker.sync({ komi: 6.5, boardsize: [9, 9], history: plays("B E5") });
    const updates = [];
    let aborted;
    await controller.sendCommand({ name: "kata-analyze", args: ["W", "5"] }, ({ line }) => {
      if (line.startsWith("info") && updates.push(line) === 3) aborted = ask("protocol_version");
    });
    assert.equal(await aborted, "2");
    assert.match(updates[2], /^info move [A-J]\d visits \d+ winrate 0\.\d+ .*?scoreLead -?\d.*? pv [A-J]\d/);

    const [reply] = await Promise.all([ask("kata-genmove_analyze", "W", "50"), ask("protocol_version")]);
    const [, vertex] = reply.match(/\nplay ([A-J]\d)$/);
    assert.equal(await ask("list_stones", "w"), vertex);
    assert.deepEqual(tracker.state.history, plays("B E5", `W ${vertex}`));
  });
}

test("quit ends the process during analysis", async (t) => {
  const { controller, ask } = connect(t);
  const exit = once(controller.process, "exit");
  await Promise.all([ask("lz-analyze", "B", "50"), ask("quit")]);
  assert.deepEqual(await exit, [0, null]);
});
