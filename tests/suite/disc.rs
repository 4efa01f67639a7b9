//! Folders and images as discs: what a program can reach, and what survives a failure.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use locobas_machine::disc::{Disc, File, Image, Name};
use locobas_tests::{Sandbox, data};

use crate::sandbox;

const DISCS: [&str; 2] = ["folder", "image.dsk"];
/// Saves 16K again and again, with the same mark in its first and last bytes.
const ENDLESS_SAVING: &str = "10 i=i MOD 255+1:POKE &4000,i:POKE &7FFF,i:SAVE \"data\",B,&4000,&4000:GOTO 10";

fn with_blank_discs() -> Sandbox {
    let sandbox = sandbox();
    fs::create_dir(sandbox.path("folder")).unwrap();
    sandbox.write("image.dsk", Image::default().bytes());
    sandbox
}

/// The contents of a file on one of the [`DISCS`].
fn contents(sandbox: &Sandbox, disc: &str, name: &str) -> Option<Vec<u8>> {
    let stored = if disc == "folder" {
        fs::read(sandbox.path(disc).join(name)).ok()
    } else {
        Image::parse(sandbox.read(disc)).unwrap().read(0, Name::parse(name.as_bytes()).unwrap()).unwrap()
    };
    stored.map(|stored| File::decode(&stored).unwrap().contents)
}

#[test]
fn a_protected_file_from_a_cpc_holds_the_same_program_as_a_plain_one() {
    let program = |name| File::decode(&fs::read(data(name)).unwrap()).unwrap().contents;
    assert_eq!(program("files/LOCKED.BAS"), program("files/TOKENS.BAS"));
}

#[test]
fn a_saved_header_is_the_one_that_a_cpc_writes() {
    let original = fs::read(data("files/BYTES.BIN")).unwrap();
    let sandbox = sandbox();
    let listing = "10 MEMORY &7FFF:LOAD \"original\":SAVE \"bytes\",B,&8000,300";
    sandbox.write("original", &original).run_listing(listing, &[]).exits(0);
    assert_eq!(sandbox.read("BYTES.BIN")[..69], original[..69]);
}

#[test]
fn an_editors_file_is_read_by_its_long_name() {
    let listing = "10 OPENIN \"price_list.text\":WHILE NOT EOF:INPUT#9,a$,n:PRINT a$;n:WEND";
    let run = sandbox().write("Price_List.text", "\u{FEFF}£ tea,2\ncake,3").run_listing(listing, &[]);
    assert_eq!(run.exits(0).stdout, "£ tea 2 \ncake 3 \n");
}

#[cfg(unix)]
#[test]
fn a_program_reaches_nothing_outside_its_folder() {
    let sandbox = sandbox();
    sandbox.write("outside/note", "private\n").write("disc/.hidden", "private\n");
    for (link, target) in
        [("LINK", "../outside/note"), ("DANGLING", "../outside/new"), ("USER1", "../outside")]
    {
        std::os::unix::fs::symlink(target, sandbox.path("disc").join(link)).unwrap();
    }
    let absolute = sandbox.path("outside/note").display().to_string();
    for name in ["../outside/note", "..\\outside\\note", &absolute, "link", "dangling", "1:note", ".hidden"] {
        let listing = format!(
            "10 ON ERROR GOTO 50:f$=\"{name}\"\n\
             20 OPENIN f$:LINE INPUT#9,a$:PRINT a$:CLOSEIN\n\
             30 OPENOUT f$:PRINT#9,\"changed\":CLOSEOUT\n\
             40 |REN,\"moved\",f$:|ERA,f$:PRINT \"tried\":END\n\
             50 RESUME NEXT"
        );
        let run = sandbox.run_listing(&listing, &["--disc", "disc"]).exits(0).prints("tried");
        assert!(!run.stdout.contains("private"), "{name}: {run:?}");
        assert_eq!(sandbox.text("outside/note"), "private\n", "{name}");
        assert_eq!(fs::read_dir(sandbox.path("outside")).unwrap().count(), 1, "{name}");
    }
}

#[test]
fn endless_output_fills_the_disc_and_spares_the_old_file() {
    let listing = "10 OPENOUT \"log\":PRINT#9,\"old\":CLOSEOUT:ON ERROR GOTO 30:OPENOUT \"log\"\n\
                   20 PRINT#9,SPACE$(250):GOTO 20\n\
                   30 PRINT ERR;DERR:END";
    for disc in DISCS {
        let sandbox = with_blank_discs();
        sandbox.run_listing(listing, &["--disc", disc]).prints("Drive A: disc full\n 32  148");
        assert!(contents(&sandbox, disc, "LOG").unwrap().starts_with(b"old\r\n\x1A"));
    }
}

#[test]
fn a_process_killed_while_saving_leaves_whole_files() {
    for disc in DISCS {
        for delay in 0..8 {
            let sandbox = with_blank_discs();
            sandbox.write("saver.bas", ENDLESS_SAVING);
            let mut saver =
                sandbox.command(&["run", "saver.bas", "--headless", "--disc", disc]).spawn().unwrap();
            while contents(&sandbox, disc, "DATA.BAK").is_none() {
                assert_eq!(saver.try_wait().unwrap(), None);
                sleep(Duration::from_millis(1));
            }
            sleep(Duration::from_micros(700 * delay));
            saver.kill().unwrap();
            saver.wait().unwrap();
            for name in ["DATA.BIN", "DATA.BAK"] {
                let saved = contents(&sandbox, disc, name).unwrap();
                assert_eq!((saved.len(), saved.first()), (0x4000, saved.last()));
            }
        }
    }
}

/// A limit on the size of files stops the process at a known place: halfway through the write.
#[cfg(unix)]
#[test]
fn a_write_that_is_cut_off_leaves_the_old_file() {
    for disc in DISCS {
        let sandbox = with_blank_discs();
        sandbox.run_listing("10 POKE &4000,42:SAVE \"data\",B,&4000,1", &["--disc", disc]).exits(0);
        let saver = sandbox.write("saver.bas", ENDLESS_SAVING).command(&[]);
        let limited = std::process::Command::new("sh")
            .args([
                "-c",
                "ulimit -c 0; ulimit -f 8; exec \"$0\" run saver.bas --headless --max-time 60 --disc $1",
            ])
            .args([saver.get_program(), disc.as_ref()])
            .current_dir(sandbox.path(""))
            .output();
        assert_ne!(limited.unwrap().status.code(), Some(2));
        assert_eq!(contents(&sandbox, disc, "DATA.BIN").unwrap(), [42]);
    }
}

#[test]
fn standard_error_says_what_went_wrong_with_the_disc() {
    with_blank_discs()
        .run_listing("10 |ERA,\"old\"\n20 LOAD \"new\"", &["--disc", "folder"])
        .exits(1)
        .complains("warning: the disc has no file called OLD, in line 10")
        .complains("error: the disc has no file called NEW, in line 20");
}
