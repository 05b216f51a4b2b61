; The least boot ROM that starts a cartridge: it steps over the header, and jumps.
            section start
            zmb     $1000
reset       lds     #$CBEA
            lda     #$D0
            tfr     a,dp
            ldx     #13         ; past the copyright and the tune's address
title       lda     ,x+
            beq     enter
            leax    3,x
letter      lda     ,x+
            bpl     letter
            bra     title
enter       jmp     ,x
            export  reset
