"""What the single-instruction vectors leave out. Cycle counts are the data sheet's."""

import pytest

from vectrex import Bare, EmulationError

HANDLER = 0x2000


def cpu_with(code, cc=0):
    cpu = Bare(bytes.fromhex(code))
    cpu.write(0xFFF6, HANDLER.to_bytes(2) * 4)
    cpu.write(HANDLER, b"\x3b")
    cpu.registers.s, cpu.registers.cc = 0x1000, cc
    return cpu


@pytest.mark.parametrize(
    ("line", "cycles", "stacked", "cc"),
    [("irq", 19, 12, 0x90), ("firq", 10, 3, 0x50), ("nmi", 19, 12, 0xD0)],
)
def test_an_interrupt_stacks_masks_and_returns(line, cycles, stacked, cc):
    cpu = cpu_with("12")
    cpu.interrupt(line)
    registers = cpu.registers
    assert (registers.pc, cpu.cycles, registers.cc) == (HANDLER, cycles, cc)
    assert registers.s == 0x1000 - stacked
    cpu.step()
    assert (registers.pc, registers.s, registers.cc & 0x7F) == (0, 0x1000, 0)


def test_masks_hold_off_all_but_nmi():
    cpu = cpu_with("12", cc=0x50)
    cpu.interrupt("irq")
    cpu.interrupt("firq")
    assert cpu.registers.pc == 0
    cpu.interrupt("nmi")
    assert cpu.registers.pc == HANDLER


def test_sync_waits_and_a_masked_interrupt_only_wakes_it():
    cpu = cpu_with("13 4C 4C", cc=0x50)
    cpu.run_cycles(100)
    assert cpu.registers.a == 0
    cpu.interrupt("irq")
    cpu.step()
    assert (cpu.registers.a, cpu.registers.s) == (1, 0x1000)


def test_cwai_stacks_everything_once_even_for_firq():
    cpu = cpu_with("3C BF", cc=0x50)
    cpu.step()
    cpu.interrupt("firq")
    assert (cpu.cycles, cpu.registers.s, cpu.registers.pc) == (20, 0x1000 - 12, HANDLER)
    cpu.step()
    assert (cpu.registers.s, cpu.registers.pc) == (0x1000, 2)


def test_a_call_that_never_returns_is_an_error():
    with pytest.raises(EmulationError, match="still running after 1,000 cycles"):
        Bare(b"\x20\xfe").call(0, limit=1000)


def test_the_timer_interrupts_through_ram(run):
    machine = run(
        """lda #$7E; sta $CBF8; ldx #handler; stx $CBF9; clr $C800
        ACR=$D8; T1L=98; IER=$C0; T1H=0; andcc #$EF
        spin: lda $C800; cmpa #5; bne spin; bra end
        handler: inc $C800; IFR=$40; rti"""
    )
    assert 500 < machine.cycles < 650


def test_waiting_for_t2_in_cwai_is_not_busy(boot):
    machine = boot(
        """lda #$7E; sta $CBF8; ldx #handler; stx $CBF9; IER=$A0
        loop: cwai #$EF; bra loop
        handler: T2H=$75; rti"""
    )
    machine.run_frame(3)
    assert machine.frame_cycles > 30_000
    assert machine.busy_cycles < 60
