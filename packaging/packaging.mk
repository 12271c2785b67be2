# Installation, the source tarball and the Debian package.

.PHONY: install uninstall dist deb installcheck check-fresh

PREFIX ?= /usr/local
INSTALL_PROGRAM ?= install
VERSION := $(shell sed -n 's/.*PACKSAT_VERSION "\(.*\)"/\1/p' base/version.h)
SONAME := libpacksat.so.$(firstword $(subst ., ,$(VERSION)))
PROGRAM_NAMES := $(notdir $(PROGRAMS))
ROOT = "$(DESTDIR)$(PREFIX)"

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS) packaging/exports.map
	$(LINK) -shared -Wl,-soname,$(SONAME),--version-script,packaging/exports.map,-z,defs \
	  $(LIBRARY_OBJECTS) $(LIBS) $(MLIR_LIBS) -o $@

$(BUILD)/share/%.1: $(BUILD)/%
	@mkdir -p $(@D)
	$< --man-page > $@

$(BUILD)/share/%.bash: $(BUILD)/%
	@mkdir -p $(@D)
	$< --bash-completion > $@

INSTALLED := $(PROGRAMS) $(BUILD)/$(SONAME) pipeline/packsat.h \
  $(foreach kind,1 bash,$(PROGRAM_NAMES:%=$(BUILD)/share/%.$(kind)))

install: $(INSTALLED)
	$(INSTALL_PROGRAM) -D -t $(ROOT)/bin $(PROGRAMS)
	install -t $(ROOT)/bin packaging/packsat-spread
	$(INSTALL_PROGRAM) -D -m 644 -t $(ROOT)/lib $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $(ROOT)/lib/libpacksat.so
	install -D -m 644 -t $(ROOT)/include pipeline/packsat.h
	install -D -m 644 -t $(ROOT)/share/man/man1 $(filter %.1,$^)
	install -D -m 644 -t $(ROOT)/share/doc/packsat LICENSE $(wildcard README.md)
	install -D -m 644 -t $(ROOT)/share/doc/packsat/docs $(wildcard docs/*.*)
	for name in $(PROGRAM_NAMES); do \
	  install -D -m 644 $(BUILD)/share/$$name.bash $(ROOT)/share/bash-completion/completions/$$name || exit; \
	done
	sed 's|@VERSION@|$(VERSION)|; s|@MLIR_PREFIX@|$(MLIR_PREFIX)|' packaging/packsat.pc.in | \
	  install -D -m 644 /dev/stdin $(ROOT)/lib/pkgconfig/packsat.pc
	$(if $(DESTDIR),,[ ! -w /etc/ld.so.cache ] || /sbin/ldconfig)

uninstall:
	$(RM) $(foreach name,$(PROGRAM_NAMES),$(ROOT)/bin/$(name) $(ROOT)/share/man/man1/$(name).1 \
	  $(ROOT)/share/bash-completion/completions/$(name))
	$(RM) $(addprefix $(ROOT)/,bin/packsat-spread lib/$(SONAME) lib/libpacksat.so lib/pkgconfig/packsat.pc include/packsat.h)
	$(RM) -r $(ROOT)/share/doc/packsat

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=packsat-$(VERSION)/ -o $(BUILD)/packsat-$(VERSION).tar.gz HEAD

ARCHITECTURE = $(shell dpkg --print-architecture)
DEB = $(BUILD)/packsat_$(VERSION)_$(ARCHITECTURE).deb

deb: $(INSTALLED)
	$(RM) -r $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb PREFIX=/usr INSTALL_PROGRAM="install --strip"
	gzip -9n $(BUILD)/deb/usr/share/man/man1/*
	install -d -m 755 $(BUILD)/deb/DEBIAN
	sed 's|@VERSION@|$(VERSION)|; s|@ARCHITECTURE@|$(ARCHITECTURE)|' packaging/control.in > $(BUILD)/deb/DEBIAN/control
	echo "activate-noawait ldconfig" > $(BUILD)/deb/DEBIAN/triggers
	dpkg-deb --root-owner-group --build $(BUILD)/deb $(DEB)

installcheck: deb
	tests/installed.sh $(DEB)

check-fresh:
	tests/fresh_system.sh $(BUILD)/fresh

# The examples name the header as it is installed.
$(BUILD)/examples/%: ALL_CPPFLAGS += -Ipipeline
