// A bot for capture the flag in JavaScript, which speaks the protocol with no library.
//   hivestate play ctf --red examples/js_bot/bot.mjs
// Standard output is for answers, so log with console.error.
import { createInterface } from "node:readline";

/**
 * The parts of docs/reference/ctf.schema.json that it uses.
 * @typedef {{ name: string, distance: number, in_range: boolean, in_reach: boolean, ours: boolean }} Thing
 * @typedef {{ has_flag: boolean, enemies: number[], collectables: number[], enemy_flag: number | null }} Knowledge
 * @typedef {{ own_base: number[], enemy_flag_stand: number[] }} Places
 * @typedef {{ id: number, senses: Knowledge & Places, things: Record<number, Thing> }} Percept
 * @typedef {{ id: number, state: string, reason?: string, commands: unknown[][] }} Orders
 */

const NEAR = 5;

/** @type {(percept: Percept) => Orders} */
function think({ id, senses, things }) {
  const [foe] = senses.enemies;
  // A command with a null in it is left out.
  const hands = [
    ["attack", senses.enemies.find((it) => things[it].in_range) ?? null],
    ["collect", senses.collectables.find((it) => things[it].in_reach && !things[it].ours) ?? null],
  ];
  if (senses.has_flag) return { id, state: "run_home", commands: [["move_to", senses.own_base], ...hands] };
  if (foe !== undefined && things[foe].distance < NEAR) {
    const reason = `${things[foe].name} is near`;
    return { id, state: "fight", reason, commands: [["pursue", foe], ...hands] };
  }
  const goal = senses.enemy_flag ?? senses.enemy_flag_stand;
  return { id, state: "raid", commands: [["move_to", goal], ...hands] };
}

for await (const line of createInterface({ input: process.stdin })) {
  const told = JSON.parse(line);
  if (told.type === "start") console.log(JSON.stringify({ protocol: 1 }));
  if (told.type === "think") console.log(JSON.stringify({ tick: told.tick, agents: told.agents.map(think) }));
}
