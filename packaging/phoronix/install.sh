#!/bin/sh
# shellcheck shell=sh
# Phoronix Test Suite runs this in the folder to install into, which is also the test's home.
set -e
rm -rf package
mkdir package
tar -xzf "$(dirname "$0")"/plywood-*.tar.gz --strip-components=1 -C package

# The footnote is one line under the result's chart, so the build and each run's warnings stay with it.
cat >plywood <<'END'
#!/bin/sh
./package/bin/plywood bench --score >"$LOG_FILE" 2>messages
echo $? >~/test-exit-status
cat messages >>"$LOG_FILE"
{
  [ -s ~/pts-footnote ] || ./package/bin/plywood --version
  sed -n 's/^plywood: warning: \(.*\)/Warning: \1./p' messages
} | tr '\n' ' ' >>~/pts-footnote
END
chmod +x plywood
