use locobas_machine::disc::Image;
use tempfile::tempdir;

use super::*;

fn name(text: &str) -> Name {
    Name::parse(text.as_bytes()).unwrap()
}

#[test]
fn rewriting_keeps_the_hosts_spelling_and_a_backup() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("Scores.txt"), "old").unwrap();
    open(folder.path()).unwrap().write(0, name("SCORES.TXT"), b"new").unwrap();
    assert_eq!(fs::read(folder.path().join("Scores.txt")).unwrap(), b"new");
    assert_eq!(fs::read(folder.path().join("SCORES.BAK")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn long_names_are_read_but_not_listed() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("High scores.text"), "1").unwrap();
    let disc = open(folder.path()).unwrap();
    assert_eq!(disc.read_long_name(0, "high SCORES.text"), Ok(Some(b"1".to_vec())));
    assert_eq!(disc.directory(0), Image::default().directory(0));
}

#[test]
fn users_do_not_see_each_others_files() {
    let folder = tempdir().unwrap();
    let mut disc = open(folder.path()).unwrap();
    disc.write(3, name("a"), b"1").unwrap();
    let found = [0, 3, 4].map(|user| disc.read(user, name("a")).unwrap().is_some());
    assert_eq!(found, [false, true, false]);
}

#[test]
fn a_run_can_add_only_so_much() {
    let folder = tempdir().unwrap();
    let mut disc = open(folder.path()).unwrap();
    let large = vec![0; FILE_LIMIT];
    let outcomes = ["a", "b", "c", "d", "e"].map(|text| disc.write(0, name(text), &large));
    assert_eq!(outcomes, [Ok(()), Ok(()), Ok(()), Ok(()), Err(DiscError::Full)]);
    disc.erase(0, name("a")).unwrap();
    assert_eq!(disc.write(0, name("e"), b"1"), Ok(()));
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = tempdir().unwrap();
    File::create(folder.path().join("HUGE")).unwrap().set_len(FILE_LIMIT as u64 + 1).unwrap();
    let error = open(folder.path()).unwrap().read(0, name("huge")).unwrap_err();
    assert!(error.to_string().ends_with("larger than 4 MB"), "{error}");
}

#[test]
fn two_drives_on_one_image_keep_each_others_files() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("work.dsk");
    fs::write(&path, Image::default().bytes()).unwrap();
    let (mut first, mut second) = (open(&path).unwrap(), open(&path).unwrap());
    first.write(0, name("a"), b"1").unwrap();
    second.write(0, name("b"), b"2").unwrap();
    assert_eq!(open(&path).unwrap().directory(0).unwrap().entries.len(), 2);
}

#[test]
fn a_file_that_is_no_image_is_refused_with_its_name() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("notes.dsk"), "hello").unwrap();
    let error = format!("{:#}", open(&folder.path().join("notes.dsk")).err().unwrap());
    assert!(error.contains("notes.dsk") && error.contains("not a disc image"), "{error}");
}

#[test]
fn a_read_only_file_is_neither_replaced_nor_erased_nor_renamed() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("keep");
    fs::write(&path, "keep").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let (mut disc, keep) = (open(folder.path()).unwrap(), name("keep"));
    let is_protected = fs::File::options().append(true).open(&path).is_err();
    assert_eq!(disc.directory(0).unwrap().entries[0].read_only, is_protected);
    if !is_protected {
        // The system lets the superuser change any file, and so does the disc.
        return assert_eq!(disc.rename(0, keep, name("other")), Ok(()));
    }
    for outcome in [disc.write(0, keep, b"new"), disc.erase(0, keep), disc.rename(0, keep, name("other"))] {
        assert_eq!(outcome, Err(DiscError::ReadOnly(keep)));
    }
    assert_eq!(fs::read(&path).unwrap(), b"keep");
}

#[test]
fn a_drive_sees_what_another_process_has_put_on_its_image() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("work.dsk");
    fs::write(&path, Image::default().bytes()).unwrap();
    let disc = open(&path).unwrap();
    change_image(&path, false, |image| image.write(0, name("a"), b"1")).unwrap();
    assert_eq!(disc.read(0, name("a")), Ok(Some(b"1".to_vec())));
}

#[test]
fn high_scores_last_in_a_folder_of_their_own() {
    let (current, state) = (tempdir().unwrap(), tempdir().unwrap());
    let open = || open_disc(current.path(), Some(Scores::new(Some(state.path().into())))).unwrap().1;
    open().write(0, name("tetris.hi"), b"9").unwrap();
    assert_eq!(open().read(0, name("tetris.hi")), Ok(Some(b"9".to_vec())));
    assert_eq!(fs::read_dir(current.path()).unwrap().count(), 0);
}
