//! Changes to a document, from the client and from the server.

use serde_json::{Value, json};

use super::client::{Client, URI, change, range};

#[test]
fn a_burst_of_edits_is_analysed_once_and_closing_clears_the_diagnostics() {
    let mut client = Client::with(json!({}));
    client.open("brain b for ctf\ndo ");
    let keys = "stopp".chars().enumerate();
    let typed = keys
        .map(|(index, key)| change(index + 2, json!([{ "range": range([1, 99], [1, 99]), "text": key }])));
    client.send(&typed.collect::<Vec<_>>());
    let published = client.receive()["params"].take();
    assert_eq!(published["version"], 6);
    assert_eq!(published["diagnostics"][0]["range"], range([1, 3], [1, 8]));

    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    assert_eq!(client.receive()["params"], json!({ "uri": URI, "diagnostics": [] }));
}

#[test]
fn each_change_of_a_list_is_to_the_text_that_the_last_one_left() {
    let mut client = Client::with(json!({}));
    client.open("nothing yet");
    let changes = json!([
        { "text": "brain b for ctf\ndo stop\ndo log(\"x\", hp)\n" },
        { "range": range([2, 8], [2, 9]), "text": "😀" },
        { "range": range([1, 0], [1, 0]), "text": "# é\n\n" },
        { "range": range([4, 13], [4, 15]), "text": "hpp" },
    ]);
    client.send(&[change(2, changes)]);
    let diagnostic = client.receive()["params"]["diagnostics"][0].take();
    assert_eq!(diagnostic["range"], range([4, 13], [4, 16]));
    assert_eq!(diagnostic["message"], "unknown name `hpp`\nhelp: did you mean `hp`?");
}

#[test]
fn places_are_counted_in_the_first_encoding_that_both_know_with_any_line_ends() {
    for (encoding, column) in [("utf-8", 17), ("utf-16", 14), ("utf-32", 13)] {
        let mut client =
            Client::with(json!({ "general": { "positionEncodings": ["utf-7", encoding, "utf-16"] } }));
        assert_eq!(client.offer["positionEncoding"], encoding);
        for line_end in ["\n", "\r\n", "\r"] {
            let diagnostics =
                client.open(&"\u{feff}brain b for ctf # é\ndo log(\"é😀\", hpp)\n".replace('\n', line_end));
            assert_eq!(diagnostics[0]["range"], range([1, column], [1, column + 3]), "{encoding}");
            client
                .send(&[change(2, json!([{ "range": range([1, column], [1, column + 3]), "text": "hp" }]))]);
            assert_eq!(client.receive()["params"]["diagnostics"], json!([]));
            assert_eq!(
                client.ask("hover", [1, column + 1])["result"]["range"],
                range([1, column], [1, column + 2])
            );
        }
    }
}

#[test]
fn places_are_right_far_along_a_line() {
    let mut client = Client::with(json!({}));
    for count in (0..300).step_by(7) {
        let diagnostics = client.open(&format!("brain b for ctf\ndo log(\"{}\", hpp)", "é😀".repeat(count)));
        let column = 11 + 3 * count as u32;
        assert_eq!(diagnostics[0]["range"], range([1, column], [1, column + 3]));
        client.send(&[change(2, json!([{ "range": diagnostics[0]["range"], "text": "hp" }]))]);
        assert_eq!(client.receive()["params"]["diagnostics"], json!([]));
    }
}

#[test]
fn formatting_touches_only_what_changes_and_splits_no_line_end() {
    let mut client = Client::with(json!({}));
    client.open("brain b\r\nstate  é # c\r\n{\r\n\r\ndo x( 1)\n}\r\n");
    let edits = client.ask("formatting", [0, 0])["result"].take();
    let expected = json!([
        { "range": range([1, 6], [1, 7]), "newText": "" },
        { "range": range([1, 9], [1, 9]), "newText": "{    " },
        { "range": range([2, 0], [4, 0]), "newText": "  " },
        { "range": range([4, 5], [4, 6]), "newText": "" },
        { "range": range([4, 8], [5, 0]), "newText": "\r\n" },
    ]);
    assert_eq!(edits, expected);

    client.open("brain b\n");
    assert_eq!(client.ask("formatting", [0, 0])["result"], json!([]));
    client.open("brain   b\nstate {");
    assert_eq!(client.ask("formatting", [0, 0]).get("result"), Some(&Value::Null));
}
