#!/bin/sh
# man-page.sh WITS FILE: writes the man page, from what that program's own help says.
set -eu
wits=$1

# Help has paragraphs, indented blocks, and the lists "Commands:" and "Options:".
to_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./' \
        -e 's/`\([^`]*\)`/\\fB\1\\fR/g' | awk '
        function end_block() { if (in_block) print ".fi\n.RE"; in_block = 0 }
        /^$/ { end_block(); in_list = 0; begins = 1; next }
        /^(Commands|Options):$/ { in_list = 1; next }
        in_list && match($0, /^  (\\-[^ ]+( [A-Z][^ a-z]+| [A-Z] )?|[^ ]+)/) {
            text = substr($0, RLENGTH + 1)
            sub(/^ +/, "", text)
            print ".TP\n\\fB" substr($0, 3, RLENGTH - 2) "\\fR\n" text
            next
        }
        begins { print ".PP"; begins = 0 }
        sub(/^Usage: /, "") { print "\\fB" $0 "\\fR"; next }
        sub(/^  /, "") { if (!in_block) print ".RS 2\n.nf"; in_block = 1; print; next }
        { end_block(); print }
        END { end_block() }'
}

overview=$("$wits" --help)
{
    cat <<END
.TH WITS 1 "" "$("$wits" --version)" "User Commands"
.nh
.ad l
.SH NAME
wits \\- run populations of agents that start with common sense, and learn
.SH SYNOPSIS
END
    printf '%s\n' "$overview" | sed 1q | to_roff
    echo .SH DESCRIPTION
    printf '%s\n' "$overview" | sed 1,2d | to_roff
    echo .SH COMMANDS
    for name in $(printf '%s\n' "$overview" | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p'); do
        help=$("$wits" "$name" --help)
        echo ".SS $name"
        printf '%s\n' "$help" | to_roff
    done
    cat <<'END'
.SH SEE ALSO
The manual is in \fIshare/doc/wits\fR, under the prefix that Wits is installed in.
Start at \fIdocs/README.md\fR.
END
} >"$2.part"
mv "$2.part" "$2"
