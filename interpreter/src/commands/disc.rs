//! `locobas disc`: makes disc images, and copies files to and from them. Nothing is replaced without `--force`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use locobas_machine::disc::{Disc, File, Image, Kind, Name, USERS};
use locobas_workbench::disc_files::{self, Medium, StoredFile};
use locobas_workbench::text::escape;

use super::json;
use crate::atomic_file::{self, cannot_write};
use crate::drive::{self, host_name};
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a blank data disc, with 178K free
    New {
        image: PathBuf,
        /// Replace a file that has the name
        #[arg(long)]
        force: bool,
    },
    /// List the files on a disc image or a tape
    List {
        image: PathBuf,
        /// Print an array of {"name", "user", "bytes"}
        #[arg(long)]
        json: bool,
        /// List only this user's files
        #[arg(long, value_name = "N", value_parser = user_number())]
        user: Option<u8>,
    },
    /// Copy files onto a disc image, byte for byte
    Put(Put),
    /// Copy files from a disc image or a tape
    Get(Get),
    /// Erase files from a disc image
    Erase {
        image: PathBuf,
        #[command(flatten)]
        names: Names,
    },
}

#[derive(clap::Args)]
struct Put {
    image: PathBuf,
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Add the AMSDOS header of a binary that loads here, as 0x8000, &8000 or 32768
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    load: Option<u16>,
    /// Where RUN starts that binary [default: 0, as for SAVE]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address, requires = "load")]
    entry: Option<u16>,
    /// The user number to store the files under
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = user_number())]
    user: u8,
    /// Replace files that have the same names
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct Get {
    image: PathBuf,
    #[command(flatten)]
    names: Names,
    /// The folder to copy to, which is made if need be
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    to: PathBuf,
    /// Leave out the AMSDOS header
    #[arg(long)]
    raw: bool,
    /// Replace files that have the same names
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct Names {
    /// GAME.BAS, a pattern such as '*.BAS', or either after a user number, as in 3:GAME.BAS
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// The user number of the names that give none
    #[arg(long, value_name = "N", value_parser = user_number())]
    user: Option<u8>,
}

impl Names {
    fn with_users(&self) -> impl Iterator<Item = String> {
        self.names.iter().map(|name| match self.user {
            Some(user @ 1..) if !name.contains(':') => format!("{user}:{name}"),
            _ => name.clone(),
        })
    }
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    match args.action {
        Action::New { image, force } => {
            ensure_free(&image, force)?;
            atomic_file::write(&image, Image::default().bytes()).with_context(|| cannot_write(&image))?;
        }
        Action::List { image, json, user } => list(&open(&image)?, json, user),
        Action::Put(args) => put(&args)?,
        Action::Get(args) => get(&args)?,
        Action::Erase { image, names } => {
            change(&image, |disc| names.with_users().try_for_each(|name| disc_files::erase(disc, &name)))?
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn open(path: &Path) -> anyhow::Result<Medium> {
    let bytes = drive::read_file(path).with_context(|| format!("cannot read {}", path.display()))?;
    let medium = Medium::parse(&bytes).with_context(|| path.display().to_string())?;
    medium.with_context(|| format!("{} is not a disc image or a tape", path.display()))
}

/// Makes all the changes or none.
fn change(path: &Path, change: impl FnOnce(&mut Image) -> anyhow::Result<()>) -> anyhow::Result<()> {
    ensure!(path.exists(), "there is no {0}; `locobas disc new {0}` makes it", path.display());
    ensure!(matches!(open(path)?, Medium::Disc(_)), "{} is a tape, which can only be read", path.display());
    drive::change_image(path, false, change).with_context(|| format!("{} is unchanged", path.display()))
}

fn ensure_free(path: &Path, force: bool) -> anyhow::Result<()> {
    let is_free = force || fs::symlink_metadata(path).is_err();
    ensure!(is_free, "{} already exists; --force replaces it", path.display());
    Ok(())
}

fn list(medium: &Medium, as_json: bool, user: Option<u8>) {
    let mut files = medium.files();
    files.retain(|file| user.is_none_or(|user| file.user == user));
    let size = |file: &StoredFile| file.bytes.as_ref().map_or(0, Vec::len);
    for file in &files {
        if let Err(cause) = &file.bytes {
            output::note(format_args!("warning: {}: {cause}", file.full_name()));
        }
    }
    if as_json {
        let entry = |file: &StoredFile| serde_json::json!({ "name": file.name, "user": file.user, "bytes": size(file) });
        return json::print(&serde_json::Value::from_iter(files.iter().map(entry)).to_string());
    }
    for file in &files {
        output::print(format_args!(
            "{:<16} {:>6} bytes  {}",
            escape(&file.full_name()),
            size(file),
            describe(file)
        ));
    }
    if let Medium::Disc(image) = medium {
        output::print(format_args!("{}K free", image.room() / 1024));
    }
}

fn describe(file: &StoredFile) -> String {
    let Some(Ok(File { kind, load_address, entry_address, contents })) =
        file.bytes.as_deref().ok().map(File::decode)
    else {
        return "damaged".into();
    };
    match kind {
        Kind::Basic if contents.is_empty() => "data".into(),
        Kind::Basic => "BASIC".into(),
        Kind::Protected => "protected BASIC".into(),
        Kind::Binary => format!("binary, load &{load_address:04X}, entry &{entry_address:04X}"),
        Kind::Text if file.disc_name.extension() == b"COM" => "CP/M program".into(),
        Kind::Text => "text or data".into(),
        Kind::Other(number) => format!("type &{number:02X}"),
    }
}

fn put(args: &Put) -> anyhow::Result<()> {
    let mut files: Vec<(&Path, Name, Vec<u8>)> = Vec::new();
    let mut total = 0;
    for path in &args.files {
        let name = drive::short_name(path);
        if let Some((other, ..)) = files.iter().find(|(_, taken, _)| *taken == name) {
            anyhow::bail!("{} and {} would both be called {name} on a disc", other.display(), path.display());
        }
        let mut bytes = drive::read_file(path).with_context(|| format!("cannot read {}", path.display()))?;
        if let Some(load) = args.load {
            bytes = disc_files::as_binary(name, &bytes, load, args.entry.unwrap_or(0))
                .with_context(|| path.display().to_string())?;
        }
        total += bytes.len().max(1024);
        files.push((path, name, bytes));
        // These files are already more than any disc holds, so the change below is sure to be refused.
        if total > Image::default().bytes().len() {
            break;
        }
    }
    change(&args.image, |image| {
        files
            .iter()
            .try_for_each(|(_, name, bytes)| disc_files::put(image, args.user, *name, bytes, args.force))
    })?;
    for (path, name, _) in files.iter().filter(|(path, name, _)| drive::is_shortened(path, *name)) {
        output::note(format_args!("{} is called {name} on the disc", path.display()));
    }
    Ok(())
}

/// Checks every file before it writes the first.
fn get(args: &Get) -> anyhow::Result<()> {
    let medium = open(&args.image)?;
    let (mut selected, mut copies, mut taken) = (Vec::new(), Vec::new(), BTreeSet::new());
    for name in args.names.with_users() {
        let mut found = medium.select(&name).with_context(|| args.image.display().to_string())?;
        found.retain(|file| !selected.contains(file));
        selected.extend(found);
    }
    for file in &selected {
        let bytes = file.get(args.raw).with_context(|| file.full_name())?;
        // Names repeat on a tape, and among the users of a disc.
        let plain = host_name::for_new_file(&file.name);
        let numbered = (taken.len() + 1..).map(|number| format!("{plain}.{number}"));
        let mut names = [plain.clone()].into_iter().chain(numbered);
        let path = args.to.join(names.find(|name| taken.insert(name.to_uppercase())).unwrap_or_default());
        ensure_free(&path, args.force)?;
        copies.push((file, path, bytes));
    }
    atomic_file::ensure_distinct(copies.iter().map(|(_, path, _)| path.as_path()), &[])?;
    fs::create_dir_all(&args.to).with_context(|| cannot_write(&args.to))?;
    for (file, path, bytes) in copies {
        atomic_file::write(&path, &bytes).with_context(|| cannot_write(&path))?;
        if path.file_name().is_some_and(|name| *name != *file.name) {
            output::note(format_args!("{} is saved as {}", file.full_name(), path.display()));
        }
    }
    Ok(())
}

fn user_number() -> impl clap::builder::TypedValueParser<Value = u8> {
    clap::value_parser!(u8).range(..i64::from(USERS))
}

fn parse_address(text: &str) -> anyhow::Result<u16> {
    let hexadecimal =
        ["0x", "0X", "&h", "&H", "&", "#", "$"].iter().find_map(|prefix| text.strip_prefix(prefix));
    let address = hexadecimal.map_or_else(|| text.parse(), |digits| u16::from_str_radix(digits, 16));
    address.ok().context("an address is from 0 to 65535, or from &0 to &FFFF, or from 0x0 to 0xFFFF")
}
