"""A real server process in the shared frame, whose handlers do what the request's candidate id tells them."""

import sys
import time
from collections import Counter

from missionmatch import InvalidInput, Unavailable, Violation
from missionmatch.scoring.v1 import screening_pb2, screening_pb2_grpc
from missionmatch_server import serving

ATTEMPTS = Counter()


class Scripted(screening_pb2_grpc.ScreeningServiceServicer):
    def ScreenCandidate(self, request, context):
        ATTEMPTS[request.request_id] += 1
        match request.candidate.id.split():
            case ["crash", secret]:
                raise KeyError(secret)
            case ["panic"]:
                raise SystemExit
            case ["refuse", count]:
                raise InvalidInput(
                    violations=[Violation(f"skills[{n}]", "é%" * 300) for n in range(int(count))]
                )
            case ["away", times] if ATTEMPTS[request.request_id] <= int(times):
                raise Unavailable("The database is away.")
            case ["sleep", seconds]:
                print("sleeping", file=sys.stderr, flush=True)
                time.sleep(float(seconds))
        return screening_pb2.ScreenCandidateResponse(sequence=ATTEMPTS[request.request_id])

    def PreviewOrganisationModel(self, request, context):
        raise SystemExit


if __name__ == "__main__":
    endpoint = serving.Endpoint("missionmatch.scoring.v1.ScreeningService", Scripted())
    serving.run("scoring", serve=lambda settings: serving.serve(settings, [endpoint]))
