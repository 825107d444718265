//! A real Neovim, set up as the manual says, uses every feature. `cargo xtask test` installs it and runs these.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use super::Peer;
use crate::program::Folder;

/// Each name that is asked about stands after accents and emoji on its line.
const BRAIN: &str = r#"brain café for ctf

# Celui qu'on évite 😱
let héros = nearest(enemies)

do log("é😀", héros.hp, "🐝", héros)

when hp < 50 -> fuite
when hp < 30 -> repos

state repos {}
state fuite { do log("😀é😀"), flee(héros) }
"#;

struct Neovim {
    editor: Peer<rmpv::Value>,
    folder: Folder,
}

impl Neovim {
    /// `more_setup` follows the lines of the manual.
    fn editing(text: &str, more_setup: &str) -> Self {
        let manual = include_str!("../../../../../docs/language-server.md");
        let setup = manual.split("```").find_map(|block| block.strip_prefix("lua\n")).unwrap();
        let folder = Folder::with(&[("mine.brain", text.as_bytes())]);
        folder.write("init.lua", format!("{setup}{more_setup}"));

        let program = std::env::var_os("NEOVIM").unwrap_or("nvim".into());
        let program =
            which::which(program).expect("NEOVIM names Neovim 0.11 or later, or that is on the PATH");
        let mut command = Command::new(program);
        command.args(["--embed", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "mine.brain"]);
        command.env("PATH", Path::new(env!("CARGO_BIN_EXE_hivestate")).parent().unwrap());
        for home in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"] {
            command.env(home, folder.path("home"));
        }
        command
            .current_dir(folder.path(""))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let mut output = process.stdout.take().unwrap();
        Self { editor: Peer::new(process, move || rmpv::decode::read_value(&mut output).ok()), folder }
    }

    /// Runs some Lua through Neovim's own protocol, and gives what that returns.
    fn run(&mut self, lua: &str) -> Value {
        let request = rmpv::ext::to_value(json!([0, 1, "nvim_exec_lua", [lua, []]])).unwrap();
        let mut bytes = Vec::new();
        rmpv::encode::write_value(&mut bytes, &request).unwrap();
        self.editor.process.stdin.as_mut().unwrap().write_all(&bytes).unwrap();
        let mut reply = json!(self.editor.receive());
        assert_eq!(reply[2], Value::Null, "{lua}");
        reply[3].take()
    }

    /// Waits for an expression to have a value.
    #[track_caller]
    fn shows(&mut self, expression: &str, expected: Value) {
        let lua = format!("return {expression}");
        for _ in 0..3000 {
            if self.run(&lua) == expected {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        assert_eq!(self.run(&lua), expected, "{expression}");
    }

    fn types(&mut self, keys: &str) {
        self.run(&format!("vim.api.nvim_input([[{keys}]])"));
    }

    /// Puts the cursor on the last place where a line, counted from 1, has this text.
    fn points_at(&mut self, line: usize, text: &str) {
        let column =
            self.run(&format!("return vim.fn.getline({line})")).as_str().unwrap().rfind(text).unwrap();
        self.run(&format!("vim.api.nvim_win_set_cursor(0, {{ {line}, {column} }})"));
    }

    /// Waits for the text that each diagnostic underlines.
    #[track_caller]
    fn underlines(&mut self, texts: &[&str]) {
        let underlined = "vim.api.nvim_buf_get_text(0, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]";
        self.shows(&each("vim.diagnostic.get(0, { severity = { min = 2 } })", underlined), json!(texts));
    }

    #[track_caller]
    fn has_line(&mut self, line: usize, text: &str) {
        self.shows(&format!("vim.fn.getline({line})"), json!(text));
    }
}

/// Lua for a list of what an expression gives for each `it` of another.
fn each(list: &str, expression: &str) -> String {
    format!("vim.tbl_map(function(it) return {expression} end, {list})")
}

fn finds_and_fixes_mistakes(neovim: &mut Neovim) {
    let first_fix =
        "vim.ui.select = function(fixes, _, choose) choose(fixes[1]) end vim.lsp.buf.code_action()";
    neovim.underlines(&["when hp < 30 -> repos"]);
    neovim.points_at(9, "when");
    neovim.run(first_fix);
    neovim.has_line(8, "when hp < 30 -> repos");
    neovim.has_line(9, "when hp < 50 -> fuite");
    neovim.underlines(&[]);

    neovim.points_at(6, ")");
    neovim.types("is<Esc>");
    neovim.underlines(&["héross"]);
    neovim.run(first_fix);
    neovim.has_line(6, BRAIN.lines().nth(5).unwrap());
    neovim.underlines(&[]);
}

fn explains_and_finds_names(neovim: &mut Neovim) {
    neovim.shows(
        &each("vim.lsp.semantic_tokens.get_at_pos(0, 11, 38)", "{ it.type, it.start_col, it.end_col }"),
        json!([["method", 36, 40]]),
    );

    neovim.points_at(6, "hp");
    neovim.run("vim.lsp.buf.hover()");
    let hover =
        "vim.b.lsp_floating_preview and vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 2)";
    neovim.shows(hover, json!(["field hp: number"]));

    neovim.points_at(12, "héros");
    neovim.run("vim.lsp.buf.document_highlight()");
    let marks =
        "vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace('nvim.lsp.references'), 0, -1, {})";
    let places = json!([[4, 5], [6, 18], [6, 37], [12, 42]]);
    neovim.shows(&each(marks, "{ it[2] + 1, it[3] + 1 }"), places.clone());

    neovim.run("vim.lsp.buf.references(nil, { on_list = function(list) References = list.items end })");
    neovim.shows(&each("References or {}", "{ it.lnum, it.col }"), places);

    neovim.run("vim.lsp.buf.definition()");
    neovim.shows("vim.api.nvim_win_get_cursor(0)", json!([4, 4]));

    neovim.run("vim.lsp.buf.document_symbol({ on_list = function(list) Outline = list.items end })");
    neovim.shows(
        &each("Outline or {}", "{ it.kind, it.lnum }"),
        json!([["Variable", 4], ["Class", 11], ["Class", 12]]),
    );
}

fn renames_completes_and_formats(neovim: &mut Neovim) {
    neovim.points_at(12, "héros");
    neovim.run(
        "vim.ui.input = function(prompt, answer) answer(prompt.default .. '_é') end vim.lsp.buf.rename()",
    );
    neovim.has_line(6, r#"do log("é😀", héros_é.hp, "🐝", héros_é)"#);

    // The line has no `)` yet when the list is asked for.
    neovim.types(r#"Godo   log( "😀é",héros_é.in_ra<C-X><C-O>"#);
    neovim.has_line(13, r#"do   log( "😀é",héros_é.in_range"#);
    neovim.types(" )<Esc>");
    neovim.has_line(13, r#"do   log( "😀é",héros_é.in_range )"#);

    neovim.points_at(12, "flee");
    neovim.run("vim.lsp.buf.format({ timeout_ms = 60000 })");
    neovim.has_line(13, r#"do log("😀é", héros_é.in_range)"#);
    neovim.shows("vim.fn.expand('<cword>')", json!("flee"));
    neovim.underlines(&[]);
}

fn uses_every_feature(more_setup: &str, encoding: &str, line_end: &str) {
    let neovim = &mut Neovim::editing(&BRAIN.replace('\n', line_end), more_setup);
    neovim.shows(&each("vim.lsp.get_clients()", "it.offset_encoding"), json!([encoding]));
    finds_and_fixes_mistakes(neovim);
    explains_and_finds_names(neovim);
    renames_completes_and_formats(neovim);

    neovim.run("vim.cmd.write()");
    let saved = String::from_utf8(neovim.folder.read("mine.brain")).unwrap();
    assert_eq!(saved.matches(line_end).count(), 13, "{saved:?}");
    neovim.folder.output("check mine.brain", 0);
    neovim.folder.output("fmt mine.brain --check", 0);

    neovim.run("vim.lsp.get_clients()[1]:stop()");
    neovim.shows("#vim.lsp.get_clients()", json!(0));
}

#[test]
#[ignore = "needs Neovim"]
fn in_its_own_encoding() {
    uses_every_feature("", "utf-8", "\n");
    uses_every_feature("", "utf-8", "\r\n");
}

#[test]
#[ignore = "needs Neovim"]
fn in_the_wide_encodings() {
    for (encoding, line_end) in [("utf-16", "\n"), ("utf-16", "\r\n"), ("utf-32", "\r\n")] {
        let general = format!("general = {{ positionEncodings = {{ '{encoding}' }} }}");
        uses_every_feature(
            &format!("vim.lsp.config('hivestate', {{ capabilities = {{ {general} }} }})"),
            encoding,
            line_end,
        );
    }
}
