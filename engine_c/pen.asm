; The beam driver. transpile/beam makes its shapes and tables, and gives their formats.
;
; A ramp moves the beam: load the Y rate into its hold, leave the X rate in the DAC, start
; timer 1. While it runs the next one is fetched, and a dark one may outlast the call. So all
; code waits for T1_DONE first (`bita IFR`, `beq *-3`), and then keeps these distances, in cycles:
;
;     from T1_DONE to touching a hold     10      a hold's channel stays on     10
;     from T1_DONE to blank or unblank    12      ZERO stays on                 47
;     between writes to SHIFT             18
;
; `std PORT_B` writes port B (the channel), and port A (the DAC) a cycle later. The direct page
; stays C's: the cycles that it would save here would only be spent waiting.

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

FINISH         equ     -127        ; in place of a Y rate, it ends a shape; -128 ends a path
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
            export  pen_refresh

            section bss
_pen_outline rmb    2
_pen_y      rmb     1           ; the next shape's origin, or the last line's end
_pen_x      rmb     1
_pen_to_y   rmb     1
_pen_to_x   rmb     1
_pen_level  rmb     1
held_level  rmb     1
mirror      rmb     1           ; $FF or 0
run         rmb     1           ; steps left before the beam must be zeroed
strokes     rmb     1           ; left in this chain of a cave
last_kind   rmb     1           ; of the last sprite or letter
onward      rmb     2           ; the rates from its end to the next origin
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

; ---- Sprites and letters: one timer count for all ramps ------------------------------------------

_pen_do_mirrored
            ldx     _pen_outline
            lda     #$FF
            sta     mirror
            lda     ,x
            beq     to_cave
            ldb     2,x         ; the anchor is added below, so take it off twice for a while
            aslb
            pshs    b
            negb
            addb    _pen_x
            stb     _pen_x
            bsr     anchor
            ldb     _pen_x
            addb    ,s+
            stb     _pen_x
            rts
to_cave     jmp     cave

; This is `jump` again, with the anchor added while the clamp is on.
_pen_do_shape
            ldx     _pen_outline
afresh      clra
            sta     mirror
            lda     ,x
            beq     to_cave
anchor      ldd     #T1_DONE*256+ZERO_ON
            bita    IFR
            beq     *-3
            stb     PCR
            lda     #REFERENCE
            ldb     pen_zero_offset
            std     PORT_B
            clra
            ldb     _pen_y
            addb    1,x
            std     PORT_B
            inca
            ldb     _pen_x
            addb    2,x
            std     PORT_B
            ldd     pen_unit_count
            sta     T1_LOW
            lda     #ZERO_OFF
            sta     PCR
            stb     T1_HIGH

            lda     ,x
            sta     last_kind
            anda    #$7F
            sta     T1_LOW
            clrb
            cmpa    ,x
            beq     sprite
            ldd     5,x
            std     onward
            leax    4,x
            ldb     #LONGEST_RUN
sprite      stb     run
            lda     3,x
            leax    4,x
            adda    _pen_x
            sta     _pen_x
            jmp     path

; A letter after one of its own kind needs no zeroing, and only one dark ramp.
_pen_do_follow
            ldx     _pen_outline
            lda     ,x
            cmpa    last_kind
            bne     afresh
            dec     run
            bmi     afresh
            ldb     3,x
            addb    onward
            clra
            std     PORT_B
            ldb     4,x
            addb    onward+1
            inca
            std     PORT_B
            clra
            sta     T1_HIGH
            ldd     5,x
            std     onward
            ldd     7,x
            leax    9,x
            adda    _pen_x
            sta     _pen_x
            cmpb    #FINISH
            ble     lifted

; The loop that draws most of a frame is here twice, so that neither way round pays for the other.
light       lda     #T1_DONE
            bita    IFR
            beq     *-3
            clra
            std     PORT_B
            deca
            sta     SHIFT
            bra     plain
next_plain  lda     #T1_DONE
            bita    IFR
            beq     *-3
            clra
            std     PORT_B
plain       ldb     ,x+
            lda     #MUX_OFF
            std     PORT_B
            clra
            sta     T1_HIGH
            ldb     ,x+
            cmpb    #FINISH
            bgt     next_plain
lifted      bne     cross

blank       lda     #T1_DONE
            bita    IFR
            beq     *-3
            clra
            nop
            sta     SHIFT
            rts

cross       ldb     ,x+
            lda     #T1_DONE
            bita    IFR
            beq     *-3
            clra
            std     PORT_B
            sta     SHIFT
            inca
            ldb     ,x+
            eorb    mirror
            subb    mirror
            std     PORT_B
            clra
            sta     T1_HIGH
path        ldb     ,x+
            cmpb    #FINISH
            ble     lifted
            lda     mirror
            beq     light

            lda     #T1_DONE
            bita    IFR
            beq     *-3
            clra
            std     PORT_B
            deca
            sta     SHIFT
            bra     flipped
next_flipped
            lda     #T1_DONE
            bita    IFR
            beq     *-3
            clra
            std     PORT_B
flipped     ldb     ,x+
            negb
            lda     #MUX_OFF
            std     PORT_B
            clra
            sta     T1_HIGH
            ldb     ,x+
            cmpb    #FINISH
            bgt     next_flipped
            beq     blank
            bra     cross

; ---- Caves: each ramp has its own timer count ----------------------------------------------------

cave        pshs    u
            ldd     _pen_y
            std     _pen_to_y
            addb    1,x
            stb     _pen_x
            leau    2,x
            ldx     #keep_x
            ldb     mirror
            beq     chain
            ldx     #flip_x
chain       ldb     ,u+
            beq     cave_done
            stb     strokes
            bpl     reach
            andb    #$7F
            stb     strokes
            jsr     blank
            jsr     jump
reach       pulu    d
            sta     T1_LOW
            lda     #T1_DONE
            bita    IFR
            beq     *-3
            clra
            std     PORT_B
            sta     SHIFT
            inca
            ldb     ,u+
            eorb    mirror
            subb    mirror
            std     PORT_B
            clra
            sta     T1_HIGH

; A lit ramp stores half its count. The top bit waits in the carry, which nothing here disturbs.
            pulu    d
            asla
            sta     T1_LOW
            lda     #T1_DONE
            bita    IFR
            beq     *-3
            lda     #0
            std     PORT_B
            deca
            sta     SHIFT
            ldb     ,u+
            jmp     ,x

cave_done   clr     run
            puls    u
            jmp     blank

stroke      pulu    d
            asla
            sta     T1_LOW
            lda     #T1_DONE
            bita    IFR
            beq     *-3
            lda     #0
            std     PORT_B
            ldb     ,u+
            jmp     ,x
flip_x      eorb    #$FF
            incb
keep_x      lda     #MUX_OFF
            std     PORT_B
            adca    #-MUX_OFF
            sta     T1_HIGH
            dec     strokes
            bne     stroke
            lbra    chain

; ---- Jumps, and lines known only at run time -----------------------------------------------------

_pen_do_move
            ldd     _pen_to_y
            std     _pen_y
arrive      ldd     #0
            std     onward

; Zero the dark beam and set it off for pen_to_x, pen_to_y. The holds load under the clamp.
jump        lda     #T1_DONE
            bita    IFR
            beq     *-3
            ldd     #REFERENCE*256+ZERO_ON
            stb     PCR
            ldb     pen_zero_offset
            std     PORT_B
            clra
            ldb     _pen_to_y
            std     PORT_B
            inca
            ldb     _pen_to_x
            std     PORT_B
            lda     #ZERO_OFF
            brn     *
            sta     PCR
            ldd     _pen_to_y
            beq     centred
            ldd     pen_unit_count
            sta     T1_LOW
            stb     T1_HIGH
centred     lda     #LONGEST_RUN
            sta     run
            rts

rezero      ldx     _pen_to_y
            ldd     _pen_y
            std     _pen_to_y
            bsr     arrive
            stx     _pen_to_y

; Every ramp here moves a whole number of units exactly, so no rounding is left over.
_pen_do_line
            ldd     onward      ; a letter leaves the beam at its last vertex
            bne     rezero
            dec     run
            bmi     rezero
            lda     #T1_DONE
            bita    IFR
            beq     *-3
            ldd     _pen_to_y
            suba    _pen_y
            bvs     halve
            subb    _pen_x
            bvs     halve
            adda    #SHORT
            cmpa    #2*SHORT
            bhi     tall
            addb    #SHORT
            cmpb    #2*SHORT
            bhi     wide
            ldx     #pen_short_rates
            lda     a,x
            ldb     b,x
            ldx     pen_short_count
            bra     ramp
wide        subb    #SHORT
tall        suba    #SHORT
            ldx     pen_unit_count
ramp        sta     PORT_A
            clra
            sta     PORT_B
            deca
            sta     SHIFT
            lda     #MUX_OFF
            std     PORT_B
            stx     T1_LOW
            ldd     _pen_to_y
            std     _pen_y
            jmp     blank

; More than the DAC's 127 units: draw to the middle first.
halve       ldd     _pen_to_y
            pshs    d
            ldd     _pen_y
            asra
            asr     _pen_to_y
            adca    _pen_to_y
            asrb
            asr     _pen_to_x
            adcb    _pen_to_x
            std     _pen_to_y
            bsr     _pen_do_line
            puls    d
            std     _pen_to_y
            bra     _pen_do_line
            endsection
