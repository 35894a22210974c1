# shellcheck shell=bash
# For builds that need more from Debian than this machine's own packages.

# debian_archives TYPE prints a sources.list of that type, deb or deb-src, for the archives that apt already uses.
debian_archives() {
  # shellcheck disable=SC2016 # apt fills these in
  local place='$(REPO_URI) $(RELEASE) main' keys=/usr/share/keyrings/debian-archive-keyring.gpg
  apt-get indextargets --format "$1 [signed-by=$keys] $place" 'Created-By: Packages' 'Origin: Debian' |
    sort -u | grep . && return
  echo "error: apt knows of no Debian archive. This needs Debian, and 'apt-get update' to have run." >&2
  return 1
}
