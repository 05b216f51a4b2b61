; The beam driver. docs/beam.md gives the model and the formats of shapes.
;
; A ramp moves the beam: load the Y rate into its hold, leave the X rate in the DAC, start
; timer 1. While it runs the next one is fetched, and a dark one may outlast the call. So all
; code waits for T1_DONE first (`bita <IFR`, `beq *-2`), and then keeps these distances, in cycles:
;
;     from T1_DONE to touching a port     11      a hold's channel stays on     10
;     from T1_DONE to blank or unblank    14      ZERO stays on                 47
;     between writes to SHIFT             18
;
; `std <PORT_B` writes port B (the channel), and port A (the DAC) a cycle later.

PORT_B      equ     $D000
PORT_A      equ     $D001
T1_LOW      equ     $D004
T1_HIGH     equ     $D005
SHIFT       equ     $D00A       ; its last bit lights the beam
PCR         equ     $D00C
IFR         equ     $D00D

T1_DONE     equ     $40
ZERO_ON     equ     $CC
ZERO_OFF    equ     $CE
MUX_OFF     equ     1           ; with port B at 0 the DAC feeds the Y rate
REFERENCE   equ     2
BRIGHTNESS  equ     4

STOP        equ     $80         ; in place of a Y rate, it ends a uniform shape
LONGEST_RUN equ     11          ; letters or lines that may follow one zeroing
SHORT       equ     31          ; the longest line in pen_short_rates

; The calibration, from transpile.beam.tables.
            import  pen_zero_offset
            import  pen_unit_count      ; with this timer count, a rate of 1 moves 1 unit
            import  pen_short_count     ; and with this one, a rate from the table
            import  pen_short_rates

            export  _pen_outline
            export  _pen_x
            export  _pen_y
            export  _pen_to_x
            export  _pen_to_y
            export  _pen_level
            export  _pen_do_intensity
            export  _pen_do_shape
            export  _pen_do_mirrored
            export  _pen_do_follow
            export  _pen_do_move
            export  _pen_do_line
            export  _pen_do_skip
            export  pen_refresh

            section bss
_pen_outline rmb    2
_pen_y      rmb     1           ; the last shape's origin, or the last line's end
_pen_x      rmb     1
_pen_to_y   rmb     1
_pen_to_x   rmb     1
_pen_level  rmb     1
held_level  rmb     1
advance     rmb     1           ; of the last shape
mirror      rmb     1           ; $FF or 0
run         rmb     1           ; steps left before the beam must be zeroed
strokes     rmb     1           ; left in this path
ink         rmb     1           ; for SHIFT, on a line or a skip
            endsection

            section code
; ---- Brightness ----------------------------------------------------------------------------------

_pen_do_intensity
            ldb     _pen_level
            cmpb    held_level
            beq     same_level
            stb     held_level
            lda     #T1_DONE
            bita    IFR
            beq     *-3

; The hold leaks, so each frame loads it again.
pen_refresh ldb     held_level
            lda     #BRIGHTNESS+MUX_OFF
            std     PORT_B
            deca
            sta     PORT_B
            inca
            brn     *
            sta     PORT_B
same_level  rts

; ---- Uniform shapes: sprites and letters ---------------------------------------------------------

_pen_do_mirrored
            ldx     #flipped
            ldb     #$FF
            bra     shape
_pen_do_shape
            ldx     #plain
            clrb
shape       stb     mirror
            pshs    u,dp
            lda     #PORT_B/256
            tfr     a,dp
            ldu     _pen_outline
            pulu    d           ; the timer count, or 0 for a cave; the advance
            stb     advance
anchor      tsta
            beq     to_cave
            lbsr    jump
            lda     -2,u
            sta     <T1_LOW
            bra     path

_pen_do_follow
            pshs    u,dp
            lda     #PORT_B/256
            tfr     a,dp
            ldx     #plain
            ldu     _pen_outline
            lda     _pen_x
            adda    advance
            sta     _pen_x
            pulu    d
            stb     advance
            dec     run
            bmi     anchor
            sta     <T1_LOW
            bne     path
to_cave     lbra    cave

path        ldb     ,u+
            cmpb    #STOP
            beq     stop
            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            clra
            nop
            std     <PORT_B
            sta     <SHIFT
            inca
            ldb     ,u+
            eorb    mirror
            subb    mirror
            std     <PORT_B
            clra
            sta     <T1_HIGH

            lda     ,u+
            ble     no_strokes
            sta     strokes
            ldb     ,u+
            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            clra
            nop
            std     <PORT_B
            deca
            sta     <SHIFT
            jmp     ,x

no_strokes  beq     path
            puls    u,dp,pc     ; that was the move to the next letter

stop        clr     run
            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            puls    u,dp
            clra
            sta     SHIFT
            rts

; The loop that draws most of a frame, twice over so that neither way round pays for the other.
next_plain  ldb     ,u+
            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            clra
            nop
            std     <PORT_B
plain       ldb     ,u+
            lda     #MUX_OFF
            std     <PORT_B
            clra
            sta     <T1_HIGH
            dec     strokes
            bne     next_plain
            bra     path

next_flipped
            ldb     ,u+
            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            clra
            nop
            std     <PORT_B
flipped     ldb     ,u+
            negb
            lda     #MUX_OFF
            std     <PORT_B
            clra
            sta     <T1_HIGH
            dec     strokes
            bne     next_flipped
            lbra    path

; ---- Caves: each ramp has its own timer count ----------------------------------------------------

cave        ldx     #keep_x
            ldb     mirror
            beq     chain
            ldx     #flip_x
chain       ldb     ,u+
            beq     stop
            stb     strokes
            bpl     reach
            andb    #$7F
            stb     strokes
            bsr     blank
            bsr     jump
reach       pulu    d
            sta     <T1_LOW
            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            clra
            nop
            std     <PORT_B
            sta     <SHIFT
            inca
            ldb     ,u+
            eorb    mirror
            subb    mirror
            std     <PORT_B
            clra
            sta     <T1_HIGH

; A lit ramp stores half its count. The top bit waits in the carry, which nothing here disturbs.
            pulu    d
            asla
            sta     <T1_LOW
            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            lda     #0
            nop
            std     <PORT_B
            deca
            sta     <SHIFT
            ldb     ,u+
            jmp     ,x

stroke      pulu    d
            asla
            sta     <T1_LOW
            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            lda     #0
            nop
            std     <PORT_B
            ldb     ,u+
            jmp     ,x
flip_x      eorb    #$FF
            incb
keep_x      lda     #MUX_OFF
            std     <PORT_B
            adca    #-MUX_OFF
            sta     <T1_HIGH
            dec     strokes
            bne     stroke
            bra     chain

; ---- Zeroing and jumping -------------------------------------------------------------------------

; Put out the beam when it comes to rest.
blank       lda     #T1_DONE
            bita    <IFR
            beq     *-2
            clra
            nop
            brn     *
            sta     <SHIFT
            rts

; Zero the dark beam and set it off towards pen_x, pen_y. The holds load while the clamp is on.
jump        lda     #T1_DONE
            bita    <IFR
            beq     *-2
            lda     #ZERO_ON
            sta     <PCR
            lda     #REFERENCE
            ldb     pen_zero_offset
            std     <PORT_B
            clra
            ldb     _pen_y
            std     <PORT_B
            inca
            ldb     _pen_x
            std     <PORT_B
            lda     #LONGEST_RUN
            sta     run
            lda     #ZERO_OFF
            sta     <PCR
            orb     _pen_y
            beq     centred
            lda     pen_unit_count
            clrb
            std     <T1_LOW
centred     rts

; ---- Lines known only at run time ----------------------------------------------------------------

; Every ramp here moves a whole number of units exactly, so no rounding is left over.
far_skip    ldd     _pen_to_y
            std     _pen_y
            bra     move
_pen_do_move
            pshs    dp
            lda     #PORT_B/256
            tfr     a,dp
move        bsr     jump
            puls    dp,pc

_pen_do_skip
            clrb
            bra     step
_pen_do_line
            ldb     #$FF
step        stb     ink
            pshs    dp
            lda     #PORT_B/256
            tfr     a,dp
            dec     run
            bpl     measure
            bsr     jump
measure     ldd     _pen_to_y
            suba    _pen_y
            bvs     halve
            subb    _pen_x
            bvs     halve
            adda    #SHORT
            addb    #SHORT
            cmpa    #2*SHORT
            bhi     long
            cmpb    #2*SHORT
            bhi     long
            ldx     #pen_short_rates
            ldb     b,x
            pshs    b
            ldb     a,x
            lda     pen_short_count
            bra     ramp
long        tst     ink
            beq     far_skip
            subb    #SHORT
            pshs    b
            suba    #SHORT
            tfr     a,b
            lda     pen_unit_count
ramp        sta     <T1_LOW
            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            clra
            nop
            std     <PORT_B
            inca
            puls    b
            std     <PORT_B
            lda     ink
            sta     <SHIFT
            clr     <T1_HIGH
            ldx     _pen_to_y
            stx     _pen_y
            tsta
            beq     skipped

            lda     #T1_DONE
            bita    <IFR
            beq     *-2
            puls    dp
            clra
            sta     SHIFT
            rts
skipped     puls    dp,pc

; More than the DAC's 127 units: draw to the middle first.
halve       tst     ink
            lbeq    far_skip
            ldd     _pen_to_y
            pshs    d
            ldd     _pen_y
            asra
            asr     _pen_to_y
            adca    _pen_to_y
            asrb
            asr     _pen_to_x
            adcb    _pen_to_x
            std     _pen_to_y
            lbsr    _pen_do_line
            puls    d
            std     _pen_to_y
            lbra    measure
            endsection
