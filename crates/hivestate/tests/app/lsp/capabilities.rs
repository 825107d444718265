//! A client is sent only what it has said that it understands.

use serde_json::{Value, json};

use super::client::{Client, URI, range};

const BRAIN: &str = "brain b for ctf
# Is `hp` < 5 for is_low? See ![it](a.png), <b>now</b> or `_never_.
let low = hp < 5
when hp < 50 -> outer
when low -> other
state outer { state inner {} }
state other { do log(me.hp, low) }
";

fn basic_and_able() -> [Client; 2] {
    let able = json!({
        "workspace": { "workspaceEdit": { "documentChanges": true } },
        "textDocument": {
            "publishDiagnostics": { "relatedInformation": true },
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } } },
            "rename": { "prepareSupport": true },
        },
    });
    [json!({}), able].map(Client::with)
}

fn results(feature: &str, place: [u32; 2]) -> [Value; 2] {
    basic_and_able().map(|mut client| {
        client.open(BRAIN);
        client.ask(feature, place)["result"].take()
    })
}

#[test]
fn the_offer_fits_the_client() {
    let [basic, able] = basic_and_able().map(|client| client.offer.clone());
    assert_eq!(basic["positionEncoding"], "utf-16");
    assert_eq!([&basic["renameProvider"], &basic["codeActionProvider"]], [&json!(true), &Value::Null]);
    assert_eq!(able["renameProvider"], json!({ "prepareProvider": true }));
    assert_eq!(able["codeActionProvider"], json!({ "codeActionKinds": ["quickfix"] }));
}

#[test]
fn a_related_place_is_a_link_or_else_a_line_of_the_message() {
    let [basic, able] = basic_and_able().map(|mut client| client.open(BRAIN)[0].take());
    assert!(basic["message"].as_str().unwrap().contains("\nline 4: "), "{basic}");
    assert_eq!(basic.get("relatedInformation"), None);
    assert_eq!(able["relatedInformation"][0]["location"]["range"]["start"]["line"], 3, "{able}");
    assert_eq!(able["severity"], 2);
}

#[test]
fn a_comment_stays_text_in_a_hover() {
    let [basic, able] = results("hover", [4, 6]).map(|mut hover| hover["contents"].take());
    assert_eq!([&basic["kind"], &able["kind"]], ["plaintext", "markdown"]);
    assert!(basic["value"].as_str().unwrap().ends_with(&BRAIN.lines().nth(1).unwrap()[2..]), "{basic}");
    let escaped = r"Is `hp` < 5 for is_low? See !\[it](a.png), \<b\>now\</b\> or \`\_never\_.";
    let markdown = able["value"].as_str().unwrap();
    assert!(markdown.starts_with("```brain\nlet low") && markdown.ends_with(escaped), "{markdown}");
}

#[test]
fn the_outline_is_a_tree_or_else_a_list() {
    let [basic, able] = results("documentSymbol", [0, 0]);
    let named = |symbols: &Value, name: &str| {
        symbols.as_array().unwrap().iter().find(|symbol| symbol["name"] == name).cloned().unwrap()
    };
    assert_eq!(named(&basic, "inner")["containerName"], "outer");
    assert_eq!(named(&able, "outer")["children"][0]["selectionRange"], range([5, 20], [5, 25]));
}

#[test]
fn an_edit_names_its_version_if_it_may() {
    let [basic, able] = results("rename", [4, 6]);
    assert_eq!(basic["changes"][URI].as_array().unwrap().len(), 3, "{basic}");
    assert_eq!(able["documentChanges"][0]["textDocument"], json!({ "uri": URI, "version": 1 }));
    assert_eq!(able["documentChanges"][0]["edits"], basic["changes"][URI]);
}

#[test]
fn references_leave_the_declaration_out_when_asked_to() {
    let [uses, _] = results("references", [2, 5]);
    let expected =
        [range([4, 5], [4, 8]), range([6, 28], [6, 31])].map(|range| json!({ "uri": URI, "range": range }));
    assert_eq!(uses, json!(expected));
}

#[test]
fn only_the_kinds_of_action_that_are_asked_for_are_offered() {
    let [_, mut client] = basic_and_able();
    client.open(BRAIN);
    let mut actions = |only: &str| {
        let context = json!({ "diagnostics": [], "only": [only] });
        let params =
            json!({ "textDocument": { "uri": URI }, "range": range([4, 0], [4, 0]), "context": context });
        client.request("textDocument/codeAction", params)["result"].take()
    };
    assert_eq!(actions("quickfix")[0]["kind"], "quickfix");
    assert_eq!(actions("source.organizeImports"), Value::Null);
}

#[test]
fn a_list_opens_by_itself_only_where_it_is_welcome_and_keeps_its_order() {
    let mut client = Client::with(json!({}));
    client.open(BRAIN);
    let mut after = |key: &str, [line, character]: [u32; 2]| {
        let position = json!({ "line": line, "character": character });
        let context = json!({ "triggerKind": 2, "triggerCharacter": key });
        let params = json!({ "textDocument": { "uri": URI }, "position": position, "context": context });
        client.request("textDocument/completion", params)["result"].take()
    };
    assert_eq!(after(" ", [3, 8]), Value::Null);
    assert_eq!(after(" ", [3, 16]).as_array().unwrap()[0]["textEdit"]["range"], range([3, 16], [3, 16]));
    let fields = after(".", [6, 24]);
    assert!(fields.as_array().unwrap().iter().any(|field| field["label"] == "has_flag"), "{fields}");

    let values = client.ask("completion", [3, 5])["result"].take();
    let values = values.as_array().unwrap();
    assert!(values.len() > 10 && values.is_sorted_by_key(|item| item["sortText"].as_str().unwrap()));
    assert!(values.iter().all(|item| item["kind"].as_u64().unwrap() <= 18));
}
