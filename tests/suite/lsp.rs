//! `locobas lsp`, driven by real Neovim and by hand.

use std::process::Command;

use locobas_tests::data;
use locobas_tests::lsp::Client;
use serde_json::json;

use crate::sandbox;

/// CI sets `LOCOBAS_REQUIRE_NEOVIM`, so that the test cannot be skipped there.
#[test]
fn neovim_gets_every_service() {
    let has_neovim = Command::new("nvim")
        .args(["--clean", "--headless", "-c", "if has('nvim-0.11') | quit | else | cquit | endif"])
        .output()
        .is_ok_and(|output| output.status.success());
    if !has_neovim {
        assert!(
            std::env::var_os("LOCOBAS_REQUIRE_NEOVIM").is_none(),
            "Neovim 0.11 or later is not on the PATH"
        );
        // This goes past the test harness, which would hide it.
        let notice = b"skipped lsp::neovim_gets_every_service: Neovim 0.11 or later is not on the PATH\n";
        std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
        return;
    }
    // The editor is set up with the very lines that the manual gives.
    let manual = std::fs::read_to_string(data("../docs/editors.md")).unwrap();
    let settings = manual.split("```lua").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = sandbox();
    let binary = json!(sandbox.command(&[]).get_program().to_str()).to_string();
    sandbox.write("init.lua", settings.replace("{ 'locobas', 'lsp' }", &format!("{{ {binary}, 'lsp' }}")));
    let mut neovim = Command::new("nvim");
    neovim.current_dir(sandbox.path("")).args(["--clean", "--headless", "-l"]).arg(data("suite/neovim.lua"));
    let output = neovim.env("XDG_STATE_HOME", sandbox.path("state")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("every step passed"), "{said}");
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let sandbox = sandbox();
    let mut client = Client::start(&mut sandbox.command(&["lsp"]));
    client.open("10 PRINT a");
    let file = json!({"uri": Client::URI});
    assert_eq!(client.request("textDocument/unheardOf", json!({}))["error"]["code"], -32601);
    assert_eq!(client.request("textDocument/hover", json!({"position": 3}))["error"]["code"], -32602);
    assert_eq!(
        client.request("textDocument/hover", json!({"textDocument": {"uri": "file:///other"}}))["error"]["code"],
        -32602
    );
    client.notify("textDocument/didChange", json!(7));
    let far_away = json!({"textDocument": file, "position": {"line": 99, "character": u32::MAX}});
    assert!(client.request("textDocument/completion", far_away)["result"].is_array());
    let rename = json!({"textDocument": file, "position": {"line": 0, "character": 9}, "newName": "time"});
    assert!(
        client.request("textDocument/rename", rename)["error"]["message"]
            .as_str()
            .unwrap()
            .contains("keyword")
    );
    assert_eq!(client.shut_down(), Some(0));
}

#[test]
fn positions_count_utf16_units_and_every_kind_of_line_ending() {
    let sandbox = sandbox();
    let mut client = Client::start(&mut sandbox.command(&["lsp"]));
    let found = client.open("10 CLS\r20 CLS\r\n30 PRINT \"😀\":GOTO 5\n");
    let missing = found.iter().find(|it| it["code"] == "missing-line").unwrap();
    assert_eq!(
        missing["range"],
        json!({"start": {"line": 2, "character": 19}, "end": {"line": 2, "character": 20}})
    );
    assert_eq!(client.change(&"1 CLS\n".repeat(700_000))[0]["code"], "too-large");
    assert!(client.change("10 CLS").is_empty());
    assert_eq!(client.shut_down(), Some(0));
}

#[test]
fn input_that_is_not_the_protocol_is_explained() {
    sandbox().run_with_input(&["lsp"], "hello\n").exits(2).complains("Language Server Protocol");
}
