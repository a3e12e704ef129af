//! The installer and the advice, on folders laid out like the four kinds of SD image.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use gomoku_board::{BridgeError, Card, LinuxImage};
use tempfile::TempDir;

/// All that the installer may use.
const COMMANDS: [&str; 9] = ["chmod", "cp", "dirname", "grep", "ln", "mkdir", "mv", "rm", "sed"];
const SWITCH: &str = "sys/class/fpga-bridge/lwhps2fpga/enable";
const STOCK_BITSTREAM: &str = "home/root/DE1_SoC_Computer.rbf";

struct Tree(TempDir);

impl Tree {
    /// A path that ends in `/` is a folder.
    fn of(files: &[(&str, &str)]) -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| tree.put(path, text));
        tree
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn put(&self, path: &str, text: &str) {
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        fs::create_dir_all(self.path(folder)).unwrap();
        if !file.is_empty() {
            fs::write(self.path(path), text).unwrap();
            fs::set_permissions(self.path(path), fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    #[track_caller]
    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn image(&self) -> LinuxImage {
        LinuxImage::under(self.0.path())
    }
}

fn terasic() -> Tree {
    Tree::of(&[
        ("proc/sys/kernel/osrelease", "3.12.0-00307-g507abb4-dirty\n"),
        ("etc/inittab", "id:5:initdefault:\nS:2345:respawn:/sbin/getty 115200 ttyS0\n"),
        ("etc/rc5.d/", ""),
        ("etc/rc6.d/", ""),
        (SWITCH, "0\n"),
    ])
}

fn university() -> Tree {
    let script = format!("# dd if=/old.rbf\ndd if=/{STOCK_BITSTREAM} of=/dev/fpga0 bs=1M\n");
    Tree::of(&[
        ("proc/sys/kernel/osrelease", "3.18.0\n"),
        ("etc/init.d/programfpga", &script),
        ("etc/init/tty1.conf", "exec /sbin/getty -8 38400 tty1\n"),
        ("etc/init/ttyS0.conf", "exec /sbin/getty -L 115200 ttyS0\n"),
        ("etc/rc2.d/S99programfpga", ""),
        ("usr/bin/sudo", ""),
        (STOCK_BITSTREAM, "stock"),
        (SWITCH, "1\n"),
    ])
}

fn mainline() -> Tree {
    Tree::of(&[
        ("proc/sys/kernel/osrelease", "6.12.9\n"),
        ("proc/cmdline", "root=/dev/mmcblk0p2 console=ttyS0,115200\n"),
        ("etc/rc5.d/", ""),
        ("lib/systemd/systemd", ""),
        ("run/systemd/system/", ""),
        ("sys/bus/usb/drivers/xpad/", ""),
        ("usr/bin/sudo", ""),
    ])
}

fn own(bitstreams: &[&str]) -> Tree {
    let card = Tree::of(&[
        ("etc/os-release", "NAME=Gomoku\nID=gomoku\n"),
        ("etc/inittab", "ttyS0::respawn:/bin/console\n"),
        ("proc/self/status", "Name:\tgomoku\nUid:\t0\t0\t0\t0\n"),
        ("sys/bus/usb/drivers/xpad/", ""),
    ]);
    bitstreams.iter().for_each(|name| card.put(&format!("boot/{name}"), ""));
    card
}

/// The card in a board, whose two hubs Linux has found.
fn board(card: Tree) -> Tree {
    card.put("proc/device-tree/compatible", "altr,socfpga-cyclone5\0");
    card.put("sys/bus/usb/devices/usb1/idVendor", "1d6b\n");
    card.put("sys/bus/usb/devices/1-1/idVendor", "0424\n");
    card
}

const PAD: &str = "sys/bus/usb/devices/1-1.1";

fn plug_in_a_pad(card: &Tree) {
    for (file, text) in [
        ("idVendor", "045e"),
        ("idProduct", "02ea"),
        ("serial", "PRIVATE"),
        ("1-1.1:1.0/bInterfaceClass", "ff"),
        ("1-1.1:1.0/bInterfaceSubClass", "47"),
        ("1-1.1:1.0/bInterfaceProtocol", "d0"),
    ] {
        card.put(&format!("{PAD}/{file}"), &format!("{text}\n"));
    }
}

/// Installs a bundle that also holds `files`, and gives what it said or why it failed.
fn install(card: &Tree, files: &[(&str, &str)]) -> Result<String, String> {
    let bundle = Tree::of(&[&[("gomoku", "program"), ("bin/", "")], files].concat());
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("sd-card")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), bundle.0.path().join(file.file_name())).unwrap();
    }
    for command in COMMANDS {
        let folders = env::var_os("PATH").unwrap();
        let found = env::split_paths(&folders).map(|at| at.join(command)).find(|at| at.exists());
        symlink(found.unwrap(), bundle.path("bin").join(command)).unwrap();
    }
    let mut shell = Command::new("/bin/sh");
    shell.arg(bundle.path("install")).env("PATH", bundle.path("bin")).env("DESTDIR", card.0.path());
    let output = shell.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn the_installer_uses_the_way_to_start_that_the_image_has() {
    let card = terasic();
    assert!(install(&card, &[]).unwrap().contains("/etc/init.d/gomoku stop"));
    assert_eq!(card.read("usr/local/bin/gomoku"), "program");
    for link in ["etc/rc5.d/S99zz-gomoku", "etc/rc6.d/K01gomoku"] {
        assert_eq!(card.read(link), include_str!("../sd-card/gomoku.init"));
    }

    let card = mainline();
    assert!(install(&card, &[]).unwrap().contains("systemctl stop gomoku"));
    let unit = card.read("etc/systemd/system/multi-user.target.wants/gomoku.service");
    assert_eq!(unit, include_str!("../sd-card/gomoku.service"));
    assert!(!card.path("etc/init.d/gomoku").exists());

    let said = install(&Tree::of(&[("etc/", "")]), &[]).unwrap();
    assert!(said.contains("Have it run at boot: /etc/init.d/gomoku start"), "{said}");
    assert!(install(&Tree::of(&[]), &[]).unwrap_err().contains("the card's Linux partition"));
}

#[test]
fn the_university_image_gets_our_bitstream_and_keeps_its_own() {
    let card = university();
    assert!(install(&card, &[]).unwrap_err().contains("has no gomoku-msel-01010.rbf"));
    assert_eq!(card.read(STOCK_BITSTREAM), "stock");
    for place in ["gomoku-msel-01010.rbf", "quartus/gomoku-msel-01010.rbf"] {
        install(&card, &[(place, place)]).unwrap();
        assert_eq!(card.read(STOCK_BITSTREAM), place);
        assert_eq!(card.read(&format!("{STOCK_BITSTREAM}.original")), "stock");
    }
    let scripts = fs::read_dir(card.path("etc/rc2.d")).unwrap();
    let last = scripts.map(|script| script.unwrap().file_name()).max().unwrap();
    assert!(last.to_str().unwrap().ends_with("gomoku"), "the FPGA must be loaded first");

    card.put("etc/init.d/programfpga", "load-it-somehow\n");
    assert!(install(&card, &[]).unwrap_err().contains("cannot tell which file"));
}

fn foreign(msel: u32) -> BridgeError {
    BridgeError::ForeignDesign { identity: 0, msel: Some(msel) }
}

#[test]
fn our_own_card_is_told_which_file_or_switch_is_wrong() {
    let empty = |msel| BridgeError::NotConfigured { msel };
    let (x16, x32) = ("gomoku-msel-00000.rbf", "GOMOKU-MSEL-01010.RBF");
    for (files, error, expected) in [
        (&[][..], empty(0b00000), "no bitstream: copy gomoku-msel-00000.rbf"),
        (&["soc_system.rbf"], empty(0b01010), "no bitstream: copy gomoku-msel-01010.rbf"),
        (&[], foreign(0b10010), "00000.rbf to its FAT partition, power off"),
        (&[x32], foreign(0b10010), "to ON OFF ON OFF ON"),
        (&[x16], empty(0b01010), "to ON ON ON ON ON"),
        (&[x16, x32], empty(0b01010), "could not load gomoku-msel-01010.rbf"),
        (&[x16, x32], foreign(0b00000), "00000.rbf on the SD card is not our full design"),
        (&[x16], BridgeError::SwitchedOff, "loads the bitstream itself"),
        (&[x16], BridgeError::Version(1), "this card's release"),
    ] {
        let fix = error.fix_on(&own(files).image());
        assert!(fix.contains(expected), "{files:?}, {error}: {fix}");
    }
}

#[test]
fn each_errno_has_its_cause_and_root_is_never_told_to_be_root() {
    const ROOT: (&str, &str) = ("proc/self/status", "Uid:\t1000\t0\t0\t0\n");
    let lockdown = |modes| ("sys/kernel/security/lockdown", modes);
    for (files, errno, expected) in [
        (&[("proc/self/status", "Uid:\t0\t1000\t0\t0\n")][..], libc::EACCES, "log in as root"),
        (&[], libc::EPERM, "log in as root"),
        (&[ROOT], libc::EACCES, "nodev"),
        (&[ROOT, lockdown("[none] integrity\n")], libc::EPERM, "CAP_SYS_RAWIO"),
        (&[ROOT, lockdown("none [integrity]\n")], libc::EPERM, "locked down"),
        (&[ROOT], libc::ENOENT, "CONFIG_DEVMEM"),
        (&[ROOT], libc::ENXIO, "CONFIG_DEVMEM"),
        (&[ROOT, ("sys/class/mem/mem/", "")], libc::ENOENT, "devtmpfs"),
        (&[ROOT], libc::EMFILE, "--report"),
    ] {
        let error = BridgeError::Device("/dev/mem".into(), io::Error::from_raw_os_error(errno));
        let fix = error.fix_on(&Tree::of(files).image());
        assert!(fix.contains(expected), "{error}: {fix}");
        assert_eq!(fix.contains("as root"), !files.contains(&ROOT), "{error}: {fix}");
    }
}

#[test]
fn each_image_gets_the_fix_that_works_on_it() {
    use BridgeError::*;
    let denied = Device("/dev/mem".into(), io::ErrorKind::PermissionDenied.into());
    let images = [terasic(), university(), mainline()].map(|tree| tree.image());
    for (error, fixes) in [
        (denied, ["log in as root", "sudo", "sudo"]),
        (Busy, ["/etc/init.d/gomoku stop", "/etc/init.d/gomoku stop", "systemctl stop"]),
        (foreign(0b01010), ["01010.rbf", "programfpga", "soc_system.rbf"]),
        (foreign(0b10010), ["ON ON ON ON ON", "ON OFF ON OFF ON", "SW10"]),
        (NotConfigured { msel: 0b01010 }, ["soc_system.rbf", "programfpga", "soc_system.rbf"]),
        (NotConfigured { msel: 0b00000 }, ["00000.rbf", "ON OFF ON OFF ON", "00000.rbf"]),
        (NotConfigured { msel: 0b10010 }, ["SW10", "ON OFF ON OFF ON", "SW10"]),
        (InReset, [SWITCH, SWITCH, "`bridge enable`"]),
        (SwitchedOff, [SWITCH, SWITCH, "`bridge enable`"]),
        (Silent, ["U-Boot", "programfpga", "U-Boot"]),
    ] {
        for (image, expected) in images.iter().zip(fixes) {
            let fix = error.fix_on(image);
            assert!(fix.contains(expected), "{error}: {fix}");
            assert!(!(image.card == Card::University && fix.contains("FAT")), "{error}: {fix}");
        }
    }
}

#[test]
fn a_login_on_the_serial_port_is_found_under_each_init() {
    let login = |tree: &Tree| tree.image().serial_login;
    let (terasic, mainline) = (terasic(), mainline());
    assert!(login(&terasic).unwrap().contains("/etc/inittab"));
    assert_eq!(login(&university()).unwrap(), "initctl stop ttyS0");
    assert_eq!(login(&mainline).unwrap(), "systemctl stop serial-getty@ttyS0.service");

    terasic.put("etc/inittab", "#S:2345:respawn:/sbin/getty 115200 ttyS0\n");
    mainline.put("etc/systemd/system/", "");
    symlink("/dev/null", mainline.path("etc/systemd/system/serial-getty@ttyS0.service")).unwrap();
    assert_eq!([login(&terasic), login(&mainline), login(&own(&[]))], [None, None, None]);
}

#[test]
fn the_advice_on_pads_follows_the_kernel_and_its_driver() {
    let advice =
        [terasic(), university(), mainline()].map(|tree| board(tree).image().missing_pad().1);
    assert!(advice[0].contains("build-pad-drivers") && advice[0].contains("need Linux 3.17"));
    assert!(advice[1].contains("360 pad") && advice[1].contains("can crash"));
    assert_eq!(advice[2], "plug one in by USB, with a cable that carries data");
    for (release, limit) in
        [("4.4.302", Some("crash")), ("4.7.0+", Some("rumble")), ("4.19.0", None), ("", None)]
    {
        let found = Tree::of(&[("proc/sys/kernel/osrelease", release)]).image().pad_limit();
        assert_eq!(found.is_some(), limit.is_some(), "{release}");
        assert!(found.unwrap_or_default().contains(limit.unwrap_or_default()), "{release}");
    }
}

#[test]
fn a_missing_pad_is_traced_from_the_controller_to_the_event_node() {
    let card = board(terasic());
    let cause = || card.image().missing_pad().0;
    plug_in_a_pad(&card);
    assert!(cause().contains("xpad is not loaded"));
    card.put("sys/bus/usb/drivers/xpad/", "");
    assert!(cause().contains("xpad does not take it"));
    symlink("../xpad", card.path(&format!("{PAD}/1-1.1:1.0/driver"))).unwrap();
    assert!(cause().contains("no node in /dev/input"));
    for (gone, expected) in [("1-1.1", "no pad found"), ("1-1", "USB hub"), ("usb1", "controller")]
    {
        fs::remove_dir_all(card.path("sys/bus/usb/devices").join(gone)).unwrap();
        assert!(cause().contains(expected), "{}", cause());
    }
    for image in [Tree::of(&[]).image(), board(own(&[])).image()] {
        let advice = image.missing_pad().1 + &image.missing_rumble();
        assert!(!advice.contains("build-pad-drivers") && !advice.contains("root"), "{advice}");
    }
}

fn system_info(card: &Tree) -> String {
    let system_info = gomoku_board::system_info(card.0.path()).into_iter();
    system_info.map(|(title, text)| format!("{title}\n{text}\n")).collect()
}

#[test]
fn the_facts_have_what_a_maintainer_asks_for_and_nothing_private() {
    let card = board(own(&[]));
    plug_in_a_pad(&card);
    let log = "card: Starting: game --code PRIVATE\r\n\
        gomoku: hosting at 10.0.0.2:7777 with the code PRIVATE\n\
        error: invalid value 'PRIVATE!' for '--code <CODE>'\n\
        gomoku: warning: PRIVATE-v-PRIVATE.sgf is damaged\n\
        gomoku: warning: Cannot save: no storage space. Play goes on. (PRIVATE.sgf: full)\n\
        gomoku: the FPGA is not configured (MSEL is 10010)\n";
    let kernel = "6,1,0,-;Kernel command line: wifi.psk=PRIVATE\n\
        6,2,1500000,-;usb 1-1.1: SerialNumber: PRIVATE\n SUBSYSTEM=usb\n\
        3,3,2250000,-;mmc0: error -110\n";
    let mounts = "/dev/mmcblk0p1 /boot vfat ro,relatime 0 0\n\
        /dev/mmcblk1p1 /media/PRIVATE vfat rw 0 0\n//PRIVATE/a /mnt cifs rw 0 0\n";
    for (path, text) in [
        ("boot/gomoku-msel-00000.rbf", "123456789"),
        ("boot/gomoku.log", log),
        ("boot/gomoku.log.old", &format!("gomoku: {}\nStopped\n", "PRIVATE ".repeat(9000))),
        ("dev/kmsg", kernel),
        ("proc/bus/input/devices", "N: Name=\"Mouse\"\nU: Uniq=PRIVATE\n"),
        ("proc/cmdline", "quiet Password=\"PRIVATE PRIVATE\" console=ttyS0\n"),
        ("proc/device-tree/model", "Terasic DE1-SoC\0"),
        ("proc/iomem", "ffd05000-ffd05fff : rstmgr\n"),
        ("proc/mounts", mounts),
        ("sys/class/fpga_bridge/br0/name", "lwhps2fpga\n"),
    ] {
        card.put(path, text);
    }
    let on_the_board = system_info(&card);
    for expected in [
        // The check value of CRC-32.
        "gomoku-msel-00000.rbf: 9 bytes, CRC-32 cbf43926",
        "/boot/gomoku.log.old:\nStopped\n/boot/gomoku.log:\ncard: Starting\n",
        "Cannot save: no storage space",
        "MSEL is 10010",
        "[    2.250] mmc0: error -110",
        "Name=\"Mouse\"",
        "quiet Password=(left out) console=ttyS0",
        "Terasic DE1-SoC",
        "ID=gomoku",
        "ffd05fff : rstmgr",
        "/dev/mmcblk0p1 on /boot: vfat, ro, ",
        "KiB free",
        "br0, name lwhps2fpga",
        "045e:02ea; ff/47/d0 has no driver",
        "xpad\nloaded",
    ] {
        assert!(on_the_board.contains(expected), "{expected} is not in {on_the_board}");
    }
    assert!(!on_the_board.contains("PRIVATE"), "{on_the_board}");
    card.put("proc/device-tree/compatible", "");
    assert!(!system_info(&card).contains("mmc0"), "a PC's log is not ours");
}
