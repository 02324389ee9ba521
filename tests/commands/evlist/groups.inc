# A named group and a nameless one, between two events that are in none.
include   ../machine.inc
event     name=alone type=1 size=128 sample_period=1 sample_type=0x10007 ids=1
event     name=lead type=1 size=128 config=1 sample_period=1 sample_type=0x10007 ids=2
event     name=follow type=1 size=128 config=2 sample_type=0x10007 ids=3
event     name=head type=1 size=128 config=3 sample_period=1 sample_type=0x10007 ids=4
event     name=middle type=1 size=128 config=4 sample_type=0x10007 ids=5
event     name=tail type=1 size=128 config=5 sample_type=0x10007 ids=6
event     name=last type=1 size=128 config=6 sample_period=1 sample_type=0x10007 ids=7
feature   GROUP_DESC name=pair leader=1 members=2 name={anon_group} leader=3 members=3
fact      group member=alone
fact      group name=pair member=lead member=follow
fact      group member=head member=middle member=tail
fact      group member=last
