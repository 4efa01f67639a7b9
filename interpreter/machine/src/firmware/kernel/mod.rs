//! The kernel's entries.

use super::entries::{Entry, entry, missing};

#[rustfmt::skip]
pub(super) const ENTRIES: [&[Entry]; 1] = [&[
    entry(0xBCC8, 0x005C, "KL CHOKE OFF", 0, missing),
    entry(0xBCCB, 0x0326, "KL ROM WALK", 0, missing),
    entry(0xBCCE, 0x0330, "KL INIT BACK", 0, missing),
    entry(0xBCD1, 0x02A0, "KL LOG EXT", 0, missing),
    entry(0xBCD4, 0x02B1, "KL FIND COMMAND", 0, missing),
    entry(0xBCD7, 0x0163, "KL NEW FRAME FLY", 0, missing),
    entry(0xBCDA, 0x016A, "KL ADD FRAME FLY", 0, missing),
    entry(0xBCDD, 0x0170, "KL DEL FRAME FLY", 0, missing),
    entry(0xBCE0, 0x0176, "KL NEW FAST TICKER", 0, missing),
    entry(0xBCE3, 0x017D, "KL ADD FAST TICKER", 0, missing),
    entry(0xBCE6, 0x0183, "KL DEL FAST TICKER", 0, missing),
    entry(0xBCE9, 0x01B3, "KL ADD TICKER", 0, missing),
    entry(0xBCEC, 0x01C5, "KL DEL TICKER", 0, missing),
    entry(0xBCEF, 0x01D2, "KL INIT EVENT", 0, missing),
    entry(0xBCF2, 0x01E2, "KL EVENT", 0, missing),
    entry(0xBCF5, 0x0227, "KL SYNC RESET", 0, missing),
    entry(0xBCF8, 0x0284, "KL DEL SYNCHRONOUS", 0, missing),
    entry(0xBCFB, 0x0255, "KL NEXT SYNC", 0, missing),
    entry(0xBCFE, 0x0219, "KL DO SYNC", 0, missing),
    entry(0xBD01, 0x0276, "KL DONE SYNC", 0, missing),
    entry(0xBD04, 0x0294, "KL EVENT DISABLE", 0, missing),
    entry(0xBD07, 0x029A, "KL EVENT ENABLE", 0, missing),
    entry(0xBD0A, 0x028D, "KL DISARM EVENT", 0, missing),
    entry(0xBD0D, 0x0099, "KL TIME PLEASE", 0, missing),
    entry(0xBD10, 0x00A3, "KL TIME SET", 0, missing),
    entry(0xBD13, 0x05ED, "MC BOOT PROGRAM", 0, missing),
    entry(0xBD16, 0x061C, "MC START PROGRAM", 0, missing),
    entry(0xBD37, 0x08BD, "JUMP RESTORE", 0, missing),
    entry(0xBD5B, 0x0397, "KL RAM SELECT", 0, missing),
]];
