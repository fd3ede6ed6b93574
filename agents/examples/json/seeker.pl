# Takes doors at random until it sees what its settings want, and then tells the clerk where.
use JSON::PP; $| = 1; # Flush after every print.
while (<STDIN>) {
    my $turn = decode_json $_; my ($seen, $do) = ($turn->{percept}, {});
    if ($turn->{seed}) { srand $turn->{seed}; $wants = $turn->{settings}{wants} // 'cup' }
    $place = $seen->{entered} // $place; $found ||= grep { $_->{type} eq $wants } @{$seen->{things}};
    if ($found && !$told++) { $do = {progress => 'PROGRESS_FINISHED', messages => [{channel => 'CHANNEL_MAIL', to => 'clerk', text => "$wants: $place->{name}"}]} }
    elsif (!$found && $seen->{entered}) { $do = {action => {verb => 'go', target => $place->{doors}[rand @{$place->{doors}}]{to}}} }
    print encode_json($do), "\n";
}
