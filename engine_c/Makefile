# Builds hero.bin with CMOC and lwtools. Check it with: hero diff --cart hero.bin

CMOC ?= cmoc
LWASM ?= lwasm
LWLINK ?= lwlink
CFLAGS ?= -O2 -fomit-frame-pointer

# CMOC's multiplication and division lie beside the headers that it names when it is verbose.
CMOC_LIB ?= $(shell $(CMOC) -V -E main.c | sed -n "s|.*-I'\([^']*\)/include'.*|\1/lib|p")

# The header must come first.
OBJECTS = header.o $(patsubst %.asm,%.o,$(filter-out header.asm,$(wildcard *.asm))) \
          $(patsubst %.c,%.o,$(filter-out sprites.c,$(wildcard *.c)))

.DELETE_ON_ERROR:

hero.bin: $(OBJECTS) cartridge.link
	$(LWLINK) --format=raw --script=cartridge.link --map=hero.map --output=$@ \
	    "-L$(CMOC_LIB)" -lcmoc-crt-void $(OBJECTS)
	@test `wc -c < $@` -le 32768 || \
	    { echo "hero.bin has `wc -c < $@` bytes, and 32768 fit: export fewer --levels"; false; }

%.o: %.c $(wildcard *.h)
	$(CMOC) --void-target --no-relocate $(CFLAGS) -c -o $@ $<

%.o: %.asm
	$(LWASM) --obj --output=$@ $<

clean:
	rm -f *.o hero.bin hero.map
