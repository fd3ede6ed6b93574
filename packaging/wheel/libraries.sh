#!/usr/bin/env bash
# libraries.sh WITS LIBRARIES LICENCES: does for the bundled libraries what auditwheel does not.
set -euo pipefail
wits=$1 libraries=$2 licences=$3

# auditwheel cannot see what is loaded with dlopen. Those libraries go, under their own names, into
# the folder that it tells the command to search. It then bundles what they need in turn.
originals=()
for pair in raptor2:libraptor2.so.0 libmicrohttpd:libmicrohttpd.so.12; do
    originals+=("$(pkg-config --variable=libdir "${pair%:*}")/${pair#*:}")
done
mkdir -p "$libraries"
cp "${originals[@]}" "$libraries"

mapfile -t linked < <(ldd "$wits" "${originals[@]}" | awk '$2 == "=>" { print $3 }' | sort -u)
# dpkg knows some files by /lib and others by /usr/lib. manylinux leaves four to the system.
packages=$(realpath "${originals[@]}" "${linked[@]}" | sed 's|^/usr|*|' | xargs dpkg-query --search |
    cut -d : -f 1 | sort -u | grep -Fxv -e libc6 -e libgcc-s1 -e libstdc++6 -e zlib1g)

for package in $packages; do
    install -D -m 644 "/usr/share/doc/$package/copyright" "$licences/$package/copyright"
done
cp -RL /usr/share/common-licenses "$licences" # The notices refer to these.
{
    echo "Each library in wits.libs is from one of these Debian packages, with only its name and"
    echo "its links to the others changed. The second column is what \`apt-get source\` takes."
    echo
    xargs dpkg-query --show -f '${Package;-24}${source:Package}=${source:Version}\n' <<<"$packages" |
        sort -u
} >"$licences/SOURCES"
