import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import java.util.HashMap;
import java.util.Map;
import org.zeromq.SocketType;
import org.zeromq.ZContext;
import org.zeromq.ZMQ;
import wits.schema.*;

/**
 * A rambler: it takes a random door, or says where it is and waits, twenty times over. It uses no
 * SDK, only docs/protocol.md and the schemas. Its seat needs `connects by: tcp`.
 */
public final class Rambler {
    private static final int MOVES = 20;

    private long random; // The seat's SplitMix64. Drawing from nothing else makes runs repeat.
    private Place place; // Kept, because a percept holds only what is new.
    private int moves;

    private Rambler(Seat seat) {
        random = seat.getRandomState();
    }

    private long next() {
        long z = random += 0x9e3779b97f4a7c15L;
        z = (z ^ z >>> 30) * 0xbf58476d1ce4e5b9L;
        z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
        return z ^ z >>> 31;
    }

    private int below(long n) {
        long least = Long.remainderUnsigned(-n, n); // 2^64 mod n.
        long z = next();
        while (Long.compareUnsigned(z, least) < 0) {
            z = next();
        }
        return (int) Long.remainderUnsigned(z, n);
    }

    private Decision decide(Percept percept) {
        Decision.Builder decision = Decision.newBuilder();
        if (percept.hasEntered()) {
            place = percept.getEntered();
        }
        if (!percept.getJoined() && !percept.hasOutcome()) {
            return decision.build(); // A new action would cancel the one under way.
        }
        if (moves++ == MOVES) {
            return decision.setProgress(Progress.PROGRESS_FINISHED).build();
        }
        int choice = below(place.getDoorsCount() + 1);
        if (choice < place.getDoorsCount()) {
            decision.getActionBuilder().setVerb("go").setTarget(place.getDoors(choice).getTo());
        } else {
            decision.addMessagesBuilder().setText(place.getName());
            decision.getActionBuilder().setVerb("wait").setTicks(1 + below(3));
        }
        return decision.build();
    }

    private static Answer answer(Turn turn, Map<Integer, Rambler> ramblers)
            throws InvalidProtocolBufferException {
        Packed percepts = turn.getPercepts();
        Packed.Builder decisions = Packed.newBuilder();
        for (int i = 0, start = 0; i < percepts.getAgentsCount(); start += percepts.getLengths(i++)) {
            int agent = percepts.getAgents(i);
            ByteString seen = percepts.getJoined().substring(start, start + percepts.getLengths(i));
            ByteString decided = ramblers.get(agent).decide(Percept.parseFrom(seen)).toByteString();
            decisions.addAgents(agent).addLengths(decided.size());
            decisions.setJoined(decisions.getJoined().concat(decided));
        }
        return Answer.newBuilder().setTick(turn.getTick()).setDecisions(decisions).build();
    }

    private static void serve(ZMQ.Socket broker) throws InvalidProtocolBufferException {
        Hello.Builder hello = Hello.newBuilder().setProtocol(Protocol.PROTOCOL_VERSION_VALUE);
        hello.setToken(System.getenv("WITS_TOKEN"));
        broker.send(ToBroker.newBuilder().setHello(hello).build().toByteArray());
        FromBroker frame = FromBroker.parseFrom(broker.recv());
        if (!frame.hasWelcome()) {
            throw new IllegalStateException("refused: " + frame.getRefusal().getDetail());
        }
        Map<Integer, Rambler> ramblers = new HashMap<>();
        for (Seat seat : frame.getWelcome().getSeatsList()) {
            ramblers.put(seat.getAgent(), new Rambler(seat));
        }
        while (!(frame = FromBroker.parseFrom(broker.recv())).hasEnd()) {
            if (frame.hasTurn()) {
                Answer answer = answer(frame.getTurn(), ramblers);
                broker.send(ToBroker.newBuilder().setAnswer(answer).build().toByteArray());
            } else if (frame.hasRefusal()) {
                System.err.println("refused: " + frame.getRefusal().getDetail());
            }
        }
    }

    public static void main(String[] arguments) throws InvalidProtocolBufferException {
        try (ZContext context = new ZContext()) {
            ZMQ.Socket broker = context.createSocket(SocketType.DEALER);
            broker.connect(System.getenv("WITS_BROKER"));
            serve(broker);
        }
    }
}
