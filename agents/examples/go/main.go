// A rambler: it takes a random door, or says where it is and waits, twenty times over.
// It uses no SDK, only docs/protocol.md and the schemas.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/go-zeromq/zmq4"
	"google.golang.org/protobuf/proto"

	wits "rambler/generated/wits/schema"
)

const movesToMake = 20

// A stream is a seat's SplitMix64. Drawing from nothing else makes runs repeat.
type stream uint64

func (s *stream) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (s *stream) below(n uint64) uint64 {
	for {
		// -n wraps around, so -n % n is 2^64 mod n.
		if z := s.next(); z >= -n%n {
			return z % n
		}
	}
}

type rambler struct {
	random stream
	place  *wits.Place // Kept, because a percept holds only what is new.
	moves  int
}

func (r *rambler) decide(percept *wits.Percept) *wits.Decision {
	if percept.Entered != nil {
		r.place = percept.Entered
	}
	if !percept.Joined && percept.Outcome == nil {
		return &wits.Decision{} // A new action would cancel the one under way.
	}
	made := r.moves
	r.moves++
	if made == movesToMake {
		return &wits.Decision{Progress: wits.Progress_PROGRESS_FINISHED}
	}
	if made > movesToMake {
		return &wits.Decision{}
	}

	doors := r.place.GetDoors()
	if i := int(r.random.below(uint64(len(doors) + 1))); i < len(doors) {
		return &wits.Decision{Action: &wits.Action{Verb: "go", Target: doors[i].To}}
	}
	return &wits.Decision{
		Action: &wits.Action{Verb: "wait", Ticks: 1 + uint32(r.random.below(3))},
		Messages: []*wits.Message{{
			Channel: wits.Channel_CHANNEL_SPEECH,
			Act:     wits.Act_ACT_INFORM,
			Content: &wits.Message_Text{Text: r.place.GetName()},
		}},
	}
}

// answer decides for every agent of a turn: the broker waits even for empty decisions.
func answer(seats map[uint32]*rambler, turn *wits.Turn) (*wits.Answer, error) {
	percepts := turn.GetPercepts()
	decisions := &wits.Packed{Agents: percepts.GetAgents()}
	rest := percepts.GetJoined()
	for i, agent := range percepts.GetAgents() {
		var percept wits.Percept
		if err := proto.Unmarshal(rest[:percepts.Lengths[i]], &percept); err != nil {
			return nil, err
		}
		rest = rest[percepts.Lengths[i]:]

		piece, err := proto.Marshal(seats[agent].decide(&percept))
		if err != nil {
			return nil, err
		}
		decisions.Lengths = append(decisions.Lengths, uint32(len(piece)))
		decisions.Joined = append(decisions.Joined, piece...)
	}
	return &wits.Answer{Tick: turn.Tick, Decisions: decisions}, nil
}

func send(socket zmq4.Socket, frame *wits.ToBroker) error {
	data, err := proto.Marshal(frame)
	if err != nil {
		return err
	}
	return socket.Send(zmq4.NewMsg(data))
}

func receive(socket zmq4.Socket) (*wits.FromBroker, error) {
	message, err := socket.Recv()
	if err != nil {
		return nil, err
	}
	frame := &wits.FromBroker{}
	return frame, proto.Unmarshal(message.Bytes(), frame)
}

func run(broker, token string) error {
	if broker == "" {
		return errors.New("WITS_BROKER is not set: name this program under `run` in a scenario")
	}
	socket := zmq4.NewDealer(context.Background())
	defer socket.Close()
	if err := socket.Dial(broker); err != nil {
		return err
	}
	hello := &wits.Hello{Protocol: uint32(wits.Protocol_PROTOCOL_VERSION), Token: token}
	if err := send(socket, &wits.ToBroker{Kind: &wits.ToBroker_Hello{Hello: hello}}); err != nil {
		return err
	}

	seats := map[uint32]*rambler{}
	for {
		frame, err := receive(socket)
		if err != nil {
			return err
		}
		// No default: later versions may add kinds, which a client ignores.
		switch kind := frame.Kind.(type) {
		case *wits.FromBroker_Welcome:
			for _, seat := range kind.Welcome.Seats {
				seats[seat.Agent] = &rambler{random: stream(seat.RandomState)}
			}
		case *wits.FromBroker_Turn:
			reply, err := answer(seats, kind.Turn)
			if err != nil {
				return err
			}
			if err := send(socket, &wits.ToBroker{Kind: &wits.ToBroker_Answer{Answer: reply}}); err != nil {
				return err
			}
		case *wits.FromBroker_Refusal:
			refusal := fmt.Errorf("%v: %s", kind.Refusal.Cause, kind.Refusal.Detail)
			if len(seats) == 0 {
				return refusal // The hello was refused, so no turn will come.
			}
			log.Print(refusal)
		case *wits.FromBroker_End:
			return nil
		}
	}
}

func main() {
	log.SetFlags(0)
	if err := run(os.Getenv("WITS_BROKER"), os.Getenv("WITS_TOKEN")); err != nil {
		log.Fatal(err)
	}
}
