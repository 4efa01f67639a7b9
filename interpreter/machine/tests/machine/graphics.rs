use locobas_machine::Machine;
use locobas_seeded::seeded;
use proptest::prelude::*;

use crate::{at, printed};

/// The firmware's rule, walked from end to end with no short cut. Ends are in mode 2's pixels.
fn plot_line(machine: &mut Machine, from: [i32; 2], to: [i32; 2], mut mask: u8, first_point: bool) {
    let extent = [0, 1].map(|axis| (from[axis] - to[axis]).abs());
    let (major, minor) = if extent[0] > extent[1] { (0, 1) } else { (1, 0) };
    let (mut pixel, end) = if from[major] <= to[major] { (from, to) } else { (to, from) };
    let sideways = (end[minor] - pixel[minor]).signum();
    let mut error = (-extent[major]).div_euclid(2);
    for _ in 0..=extent[major] {
        if (first_point || pixel != from) && (0..640).contains(&pixel[0]) && (0..200).contains(&pixel[1]) {
            mask = mask.rotate_left(1);
            machine.set_graphics_pen(mask & 1);
            machine.plot(at(pixel[0] as i16, 2 * pixel[1] as i16));
        }
        pixel[major] += 1;
        error += extent[minor];
        if error >= 0 {
            pixel[minor] += sideways;
            error -= extent[major];
        }
    }
}

fn pixel() -> impl Strategy<Value = [i32; 2]> {
    prop_oneof![[-3..3, -3..3], [-300..900, -100..300], [-16000..16000, -16000..16000]]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn clipping_changes_no_pixel_of_a_line(from in pixel(), to in pixel(), mask: u8, first_point: bool) {
        let mut drawn = printed(&[4, 2]);
        let mut plotted = drawn.clone();
        drawn.set_mask(mask);
        drawn.set_first_point(first_point);
        drawn.move_to(at(from[0] as i16, 2 * from[1] as i16));
        drawn.draw_to(at(to[0] as i16, 2 * to[1] as i16));
        plot_line(&mut plotted, from, to, mask, first_point);
        prop_assert!(drawn.ram == plotted.ram);
    }

    #[test]
    fn nothing_is_drawn_outside_the_window(mode in 0..3u8, n: [i16; 6], inside in 0..400i16) {
        let mut machine = printed(&[4, mode]);
        machine.set_graphics_window(96, 199, 199, 100);
        machine.set_origin(at(n[0], n[1]));
        machine.plot(at(n[2], n[3]));
        machine.draw_to(at(inside.wrapping_sub(n[0]), inside.wrapping_sub(n[1])));
        machine.print(b"\x05#");
        machine.fill(1);
        machine.draw_to(at(n[4], n[5]));
        machine.clear_graphics();
        prop_assert!(machine.ram == Machine::default().ram);
    }
}

#[test]
fn coordinates_are_cut_towards_the_origin() {
    let mut machine = Machine::default();
    machine.plot(at(-2, 0));
    assert_eq!(machine.test(at(0, 0)), 0);
    machine.plot(at(-1, -1));
    assert_eq!(machine.test(at(0, 0)), 1);
}

#[test]
fn ink_modes_combine_inks_bit_by_bit() {
    for (ink_mode, expected) in (0..).zip([10, 12 ^ 10, 12 & 10, 12 | 10]) {
        let mut machine = printed(&[4, 0]);
        machine.set_graphics_pen(12);
        machine.plot(at(4, 0));
        machine.set_ink_mode(ink_mode);
        machine.set_graphics_pen(10);
        machine.plot(at(4, 0));
        assert_eq!((machine.test(at(0, 0)), machine.test(at(4, 0))), (0, expected));
    }
}

#[test]
fn a_fill_of_the_same_area_costs_more_when_it_is_wide() {
    let [wide, tall] = [(319, 31), (31, 319)].map(|(right, top)| {
        let mut machine = Machine::default();
        machine.set_graphics_window(0, right, top, 0);
        machine.fill(2);
        assert_eq!(machine.test(at(right, top)), 2);
        machine.clock.work()
    });
    assert!(2 * wide > 3 * tall);
}

#[test]
fn a_fill_does_not_leak_through_a_diagonal() {
    let mut machine = Machine::default();
    machine.move_to(at(0, 100));
    machine.draw_to(at(100, 0));
    machine.move_to(at(10, 10));
    machine.fill(2);
    assert_eq!([at(0, 98), at(50, 50), at(52, 50)].map(|point| machine.test(point)), [2, 1, 0]);
}
