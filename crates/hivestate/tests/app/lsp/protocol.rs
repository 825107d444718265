//! A session's life, and what the server makes of messages that are wrong.

use serde_json::{Value, json};

use super::client::{Client, URI, change};

const FEATURES: [&str; 11] = [
    "codeAction",
    "completion",
    "definition",
    "documentHighlight",
    "documentSymbol",
    "formatting",
    "hover",
    "prepareRename",
    "references",
    "rename",
    "semanticTokens/full",
];
const REQUEST_FAILED: i32 = -32803;

#[test]
fn it_exits_with_0_only_after_a_shutdown() {
    for is_shut_down in [true, false] {
        let [mut saying_exit, mut leaving] = [(); 2].map(|()| Client::with(json!({})));
        if is_shut_down {
            for client in [&mut saying_exit, &mut leaving] {
                assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
                assert_eq!(client.ask("hover", [0, 0])["error"]["code"], -32600);
            }
        }
        saying_exit.notify("exit", Value::Null);
        let expected = Some(if is_shut_down { 0 } else { 1 });
        assert_eq!([saying_exit.exit_status(), leaving.leave()], [expected; 2]);
    }
}

#[test]
fn it_ends_at_what_is_no_message() {
    let mut client = Client::with(json!({}));
    client.write(b"hello\n");
    assert_eq!(client.exit_status(), Some(1));
}

#[test]
fn it_is_initialized_first_and_once() {
    let mut client = Client::uninitialized();
    client.send(&[change(1, json!([]))]);
    assert_eq!(client.ask("hover", [0, 0])["error"]["code"], -32002);
    assert_eq!(client.request("initialize", Value::Null)["result"]["serverInfo"]["name"], "hivestate");
    assert_eq!(client.request("initialize", json!({}))["error"]["code"], -32600);
}

#[test]
fn a_wrong_message_is_refused_and_the_next_is_served() {
    let mut client = Client::with(json!({}));
    assert_eq!(client.request("textDocument/unheardOf", json!({}))["error"]["code"], -32601);
    client.notify("$/cancelRequest", json!({ "id": 7 }));
    for feature in FEATURES {
        assert_eq!(client.request(&format!("textDocument/{feature}"), json!([3]))["error"]["code"], -32602);
        assert_eq!(client.ask(feature, [0, 0])["error"]["message"], format!("`{URI}` is not open"));
    }
    client.notify("textDocument/didOpen", json!({ "textDocument": 3 }));
    assert_eq!(client.receive()["method"], "window/showMessage");
    client.send(&[change(2, json!([]))]);
    assert_eq!(client.receive()["method"], "window/showMessage");
    assert_eq!(client.open("brain b for bees"), json!([]));
}

#[test]
fn after_a_change_that_cannot_be_read_no_edit_is_offered_for_the_old_text() {
    let mut client = Client::with(json!({}));
    client.open("brain   b");
    client.send(&[change(2, json!([{ "text": 5 }]))]);
    assert!(client.receive()["params"]["message"].as_str().unwrap().contains("open it again"));
    assert_eq!(client.ask("formatting", [0, 0])["error"]["code"], -32602);
}

#[test]
fn every_feature_answers_at_each_stage_of_typing_and_past_the_end() {
    let text =
        "brain b for ctf\r\nlet é = nearest(enemies where it.hp < 3)\r\nstate a { do log(\"😀\", é.hp) }\r\n";
    let fixes = json!({ "codeAction": { "codeActionLiteralSupport": {} } });
    let mut client = Client::with(json!({ "textDocument": fixes }));
    for (end, _) in text.char_indices() {
        let typed = &text[..end];
        client.open(typed);
        let line = typed.matches('\n').count() as u32;
        // The last of these is inside the emoji.
        for place in [[line, u32::MAX], [u32::MAX, u32::MAX], [2, 19]] {
            for feature in FEATURES {
                let reply = client.ask(feature, place);
                let is_no_name = feature.ends_with("ename") && reply["error"]["code"] == REQUEST_FAILED;
                assert!(reply.get("result").is_some() || is_no_name, "{typed:?} {place:?}: {reply}");
            }
        }
    }
}

#[test]
fn a_text_over_the_limit_has_one_error_until_it_is_cut_down() {
    let mut client = Client::with(json!({}));
    let diagnostics = client.open(&format!("brain b\n{}", "state a {}\n".repeat(300_000)));
    assert_eq!(diagnostics.as_array().unwrap().len(), 1);
    assert!(diagnostics[0]["message"].as_str().unwrap().contains("at most"), "{diagnostics}");
    assert_eq!(client.ask("documentSymbol", [0, 0])["result"], json!([]));
    client.send(&[change(2, json!([{ "range": super::client::range([2, 0], [u32::MAX, 0]), "text": "" }]))]);
    assert_eq!(client.receive()["params"]["diagnostics"], json!([]));
}
