//! What the Python starter gives a bot's class.

use serde_json::Value;

use crate::program::Folder;

/// The result of a match in which red is the starter, with this as its `think`.
fn play(think: &str, options: &str) -> Value {
    let folder = Folder::with(&[]);
    folder.output("new ctf starter.py", 0);
    let starter = String::from_utf8(folder.read("starter.py")).unwrap();
    let think = think.replace('\n', "\n        ");
    let bot = format!(
        "class Mine:
    def __init__(self, start): pass
    def think(self, agents):
        me = agents[0]
        {think}
play(Mine)"
    );
    folder.write("bot.py", starter.replace("if __name__ == \"__main__\":\n    play(Bot)", &bot));
    let result: Value =
        folder.output(&format!("run ctf --json --red bot.py --no-timeout {options}"), 0).parse().unwrap();
    assert_eq!(result.get("forfeits"), None, "{result:#}");
    result
}

#[test]
fn points_add_and_scale_and_are_still_pairs() {
    let think = "friend = me.friends[0]
points = [me.here, me.own_base, friend.position, friend.velocity, me.along(friend, 1), *me.kit_spawners]
assert all(type(point) is Vector for point in points) and me.kit_spawner in me.kit_spawners
assert [type(message[1]) for message in me.messages] == [Vector] * (me.tick > 0)
agents[1].tell_carrying(me.here * 2)
a = Vector(3, 4)
assert a + a == a * 2 == 2 * a == a / 0.5 == (3, 4) + a == a + [3, 4] == sum([a, a]) == [6, 8]
assert (0, 0) - a == -a == a - (6, 8) and friend - me.here == friend.position - me.here
assert a.dot((1, 2)) == 11 and a.length == 5 and a.unit() == (0.6, 0.8) and (a - a).unit() == (0, 0)
assert (a.rotated(90) - (-4, 3)).length < 1e-9
assert [*a] == [3, 4] == a and not a != [3, 4] and a != None and a in {(3, 4)} and json.dumps(a) == '[3, 4]'
numbers = [1, 2]
numbers += a
assert numbers == [1, 2, 3, 4]
for mistake in [lambda: a + None, lambda: a + (1, 2, 3), lambda: a * a]:
    try: mistake()
    except TypeError: continue
    assert False";
    assert_eq!(play(think, "--seconds 0.1")["ticks"], 3);
}

#[test]
fn questions_that_wait_go_in_as_few_batches_as_can_be() {
    let think = "sent, ask = [], me._asker.ask
me._asker.ask = lambda line: sent.append(len(json.loads(line)['ask'])) or ask(line)
walks = [it.ask_walk(it.enemy_base) for it in agents]
sights = [me.ask_clear(me.here, (number / 100, 9)) for number in range(5000)]
assert sent == [] and walks[2].answer > 20 and sent == [4096, 907]
assert {sight.answer for sight in sights} == {True, False} and len(sent) == 2
assert [walk.answer for walk in walks] == [it.walk(it.here, it.enemy_base) for it in agents]
assert me.walk(None) is None and me.along(me.enemy_base, 0) == me.here
if me.tick:
    try: self.stale.answer
    except RuntimeError as error: me.report(str(error))
self.stale = me.ask_clear(me.own_base)";
    let result = play(think, "--seconds 0.1");
    let state = result["entered"]["red"].as_object().unwrap().keys().next().unwrap();
    assert!(state.starts_with("`clear` can be answered only during"), "{result}");
}

#[test]
fn events_come_with_their_things_and_points() {
    let think = "for me in agents:
    me.move_to(me.enemy_base)
    for event in me.events:
        if event.name == 'hit' and event.by:
            assert event.by in me.enemies and isinstance(event, HitEvent)
            me.report('hit')
        if event.name == 'respawned':
            assert type(event.died_at) is Vector and me.first
            me.report('respawned')";
    let result = play(think, "--seconds 25");
    let states: Vec<_> = result["entered"]["red"].as_object().unwrap().keys().collect();
    assert_eq!(states, ["hit", "respawned"]);
}
