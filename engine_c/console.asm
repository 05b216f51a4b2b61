; The frame timer, the controller and the sound chip.
;
; Port A is the DAC and the sound chip's data bus at once. Port B:
;
;     bit 5   the stick is above the DAC      bits 2-1   channel: 0 Y rate and stick X,
;     bit 4   sound chip BDIR                            1 zero reference and stick Y, 2 brightness
;     bit 3   sound chip BC1                  bit 0      multiplexer off
;
; `std <PORT_B` writes port B, and port A a cycle later. A timer takes its low byte first.

PORT_B      equ     $D000
PORT_A      equ     $D001
DDR_B       equ     $D002
DDR_A       equ     $D003
T1_LOW      equ     $D004
T2_LOW      equ     $D008
T2_HIGH     equ     $D009
SHIFT       equ     $D00A
ACR         equ     $D00B
PCR         equ     $D00C
IFR         equ     $D00D
IER         equ     $D00E

T1_DONE     equ     $40
T2_DONE     equ     $20
ABOVE       equ     $20
ZERO_ON     equ     $CC
ZERO_OFF    equ     $CE
STICK_X     equ     0
STICK_Y     equ     2
Y_RATE      equ     0
MUX_OFF     equ     1
PSG_SELECT  equ     $19
PSG_WRITE   equ     $11
PSG_READ    equ     $09
PSG_BUTTONS equ     14
PSG_SENT    equ     11

FRAME       equ     30000-30    ; 50 Hz, less the way from the timer's end to its restart
SWEEP       equ     170         ; at full rate, just past the edge of the screen
LEAN        equ     64          ; how far the stick must go

            import  pen_refresh
            export  console_reset
            export  _frame_start
            export  _frame_wait
            export  _sound_send
            export  _controller
            export  _sound_registers

            section bss
_controller rmb     1
_sound_registers rmb 2
sent        rmb     PSG_SENT    ; what the sound chip holds
            endsection

            section code
; Set up the VIA and silence the sound chip. RAM has been cleared, so `sent` agrees with it.
console_reset
            pshs    dp
            lda     #PORT_B/256
            tfr     a,dp
            lda     #$7F
            sta     <IER
            ldd     #($80+MUX_OFF)*256
            std     <PORT_B
            ldd     #$9FFF
            std     <DDR_B
            ldd     #$9800+ZERO_OFF     ; timer 1 drives RAMP, the shift register BLANK
            std     <ACR
            clra
            sta     <SHIFT
            ldx     #8*256      ; an idle ramp: from here on T1_DONE means that the beam is free
            stx     <T1_LOW
            ldb     #40
idle        decb
            bne     idle
            ldb     #PSG_BUTTONS-1
silence     clra
            bsr     psg_write
            decb
            bpl     silence
            bsr     park
            bsr     settle
            puls    dp,pc

_sound_send pshs    u,dp
            lda     #PORT_B/256
            tfr     a,dp
            ldx     _sound_registers
            ldu     #sent
            lda     #T1_DONE
sweeping    bita    <IFR
            beq     sweeping
            ldb     #PSG_SENT-1
compare     lda     b,x
            cmpa    b,u
            bne     changed
            decb
            bpl     compare
            puls    u,dp,pc
changed     sta     b,u
            bsr     psg_write
            decb
            bpl     compare
            puls    u,dp,pc

; Write A to the sound chip's register B. Port A may change only while the chip is idle.
psg_write   stb     <PORT_A
            pshs    b
            ldb     #PSG_SELECT
            stb     <PORT_B
            ldb     #MUX_OFF
            stb     <PORT_B
            sta     <PORT_A
            lda     #PSG_WRITE
            sta     <PORT_B
            stb     <PORT_B
            puls    b,pc

; Centre the beam, and let the stick's X settle until the next frame reads it.
park        lda     #T1_DONE
moving      bita    <IFR
            beq     moving
            lda     #ZERO_ON
            sta     <PCR
            ldd     #STICK_X*256
            std     <PORT_B
            rts

; The stick takes 160 cycles to settle.
settle      ldb     #28
settling    decb
            bne     settling
            rts

_frame_wait pshs    dp
            lda     #PORT_B/256
            tfr     a,dp
            bsr     park
            lda     #T2_DONE
            ldb     <T2_HIGH
            beq     late
            bita    <IFR
            beq     wait
late        bsr     settle
wait        bita    <IFR
            beq     wait
            puls    dp,pc

; The tube's protection dims a beam that stays near the middle, so each frame sweeps it to the
; top and to the bottom, in the dark. The way up times the stick's Y; the way down runs on while
; the program thinks.
_frame_start
            pshs    dp
            ldd     #(FRAME&255)*256+FRAME/256
            std     T2_LOW
            lda     #PORT_B/256
            tfr     a,dp
            ldd     #(STICK_X+MUX_OFF)*256+LEAN
            std     <PORT_B
            ldd     #ABOVE*256+256-LEAN
            ldx     #across
            bita    <PORT_B
            bne     right
            stb     <PORT_A
            nop
            bita    <PORT_B
            bne     read_y
            ldx     #across+3
            bra     read_y
right       ldx     #across+6

read_y      ldd     #Y_RATE*256+127
            std     <PORT_B
            lda     #ZERO_OFF
            sta     <PCR
            ldd     #STICK_Y*256        ; this channel is the zero reference too: keep it at 0
            std     <PORT_B
            ldd     #SWEEP*256
            nop
            nop
            std     <T1_LOW
            lda     #T1_DONE
rising      bita    <IFR
            beq     rising
            ldd     #(STICK_Y+MUX_OFF)*256+LEAN
            std     <PORT_B
            lda     #ZERO_ON
            sta     <PCR
            ldd     #ABOVE*256+256-LEAN
            bita    <PORT_B
            bne     up
            stb     <PORT_A
            nop
            bita    <PORT_B
            bne     buttons
            leax    -1,x
up          leax    2,x

buttons     ldd     #MUX_OFF*256+PSG_BUTTONS
            std     <PORT_B
            ldd     #PSG_SELECT*256+MUX_OFF
            sta     <PORT_B
            stb     <PORT_B
            clra
            sta     <DDR_A
            lda     #PSG_READ
            sta     <PORT_B
            nop
            lda     <PORT_A
            stb     <PORT_B
            ldb     #$FF
            stb     <DDR_A
            coma                ; a pressed button reads 0
            asla
            asla
            asla
            asla
            ora     ,x
            sta     _controller

            jsr     pen_refresh
            ldd     #Y_RATE*256+256-127
            std     <PORT_B
            lda     #ZERO_OFF
            sta     <PCR
            ldd     #MUX_OFF*256
            std     <PORT_B
            ldd     #SWEEP*256
            std     <T1_LOW
            puls    dp,pc
            endsection

            section rodata
; The stick's bits: centre, left and right, each of them level, down and up.
across      fcb     0,8,4,1,9,5,2,10,6
            endsection
