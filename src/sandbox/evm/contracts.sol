// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

// The sandbox's contracts. Anyone may call anything, so they belong on no real network.
// After a change, run: npm run contracts

/// An ERC-20 with the habits of real tokens, one at a time.
/// The upgrade test's fixtures hold fees that were paid to it, so its gas must not change.
contract Token {
    enum Habit { Honest, ReturnsFalse, ReturnsNothing, TakesFee, Reverts, MovesSilently }

    event Transfer(address indexed from, address indexed to, uint256 units);

    string public constant symbol = "USDC";
    uint8 public constant decimals = 6;
    Habit public habit;
    mapping(address => uint256) public balanceOf;

    function adopt(Habit chosen) external {
        habit = chosen;
    }

    function mint(address to, uint256 units) external {
        balanceOf[to] += units;
        emit Transfer(address(0), to, units);
    }

    function transfer(address to, uint256 units) external returns (bool) {
        Habit current = habit;
        require(current != Habit.Reverts, "transfers are paused");
        if (current == Habit.ReturnsFalse) return false;

        uint256 burnt = current == Habit.TakesFee ? units / 50 : 0;
        balanceOf[msg.sender] -= units;
        balanceOf[to] += units - burnt;
        if (burnt != 0) emit Transfer(msg.sender, address(0), burnt);
        if (current != Habit.MovesSilently) emit Transfer(msg.sender, to, units - burnt);
        if (current == Habit.ReturnsNothing) assembly { stop() }
        return true;
    }
}

/// Takes the token's place and storage, and adds allowances, barred accounts and hooks.
contract UpgradedToken {
    event Transfer(address indexed from, address indexed to, uint256 units);

    uint8 public constant decimals = 6;
    Token.Habit public habit;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => bool) public barred;
    address private hook;

    function adopt(Token.Habit chosen) external {
        habit = chosen;
    }

    function bar(address account) external {
        barred[account] = true;
    }

    /// It is called in the middle of each transfer, as ERC-777 does.
    function setHook(address chosen) external {
        hook = chosen;
    }

    function mint(address to, uint256 units) external {
        balanceOf[to] += units;
        emit Transfer(address(0), to, units);
    }

    /// As USDT's: it returns nothing, and changes an allowance only from or to zero.
    function approve(address spender, uint256 units) external {
        require(units == 0 || allowance[msg.sender][spender] == 0, "set it to zero first");
        allowance[msg.sender][spender] = units;
    }

    function transfer(address to, uint256 units) external returns (bool) {
        return move(msg.sender, to, units);
    }

    function transferFrom(address from, address to, uint256 units) external returns (bool) {
        allowance[from][msg.sender] -= units;
        return move(from, to, units);
    }

    function move(address from, address to, uint256 units) private returns (bool) {
        Token.Habit current = habit;
        require(current != Token.Habit.Reverts, "transfers are paused");
        require(!barred[from] && !barred[to], "the account is barred");
        if (current == Token.Habit.ReturnsFalse) return false;
        if (hook != address(0)) Caller(payable(hook)).run();

        uint256 burnt = current == Token.Habit.TakesFee ? units / 50 : 0;
        balanceOf[from] -= units;
        balanceOf[to] += units - burnt;
        if (burnt != 0) emit Transfer(from, address(0), burnt);
        if (current != Token.Habit.MovesSilently) emit Transfer(from, to, units - burnt);
        if (current == Token.Habit.ReturnsNothing) assembly { stop() }
        return true;
    }
}

/// Makes a chosen call whenever it is paid or run, whatever comes of that.
contract Caller {
    address private target;
    bytes private data;
    bool private running;
    uint256 public calls;
    uint256 public successes;

    function plan(address target_, bytes calldata data_) external {
        target = target_;
        data = data_;
    }

    function run() public {
        if (running) return;
        running = true;
        (bool done,) = target.call(data);
        calls += 1;
        if (done) successes += 1;
        running = false;
    }

    receive() external payable {
        run();
    }
}

/// Takes the token's place and storage, and costs about what EIP-8037 adds to a new storage slot.
contract RepricedToken {
    event Transfer(address indexed from, address indexed to, uint256 units);

    uint8 public constant decimals = 6;
    uint8 private habit;
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 units) external returns (bool) {
        if (balanceOf[to] == 0) for (uint256 start = gasleft(); start - gasleft() < 90_000;) {}
        balanceOf[msg.sender] -= units;
        balanceOf[to] += units;
        emit Transfer(msg.sender, to, units);
        return true;
    }
}

/// Takes far more than 21,000 gas to receive coin, and pays by internal call as a multisig does.
contract ContractWallet {
    event Transacted(
        address msgSender, address otherSigner, bytes32 operation, address toAddress, uint256 value, bytes data
    );

    bool public refuses;
    uint256[] public arrivals;

    receive() external payable {
        require(!refuses, "no thank you");
        arrivals.push(msg.value);
    }

    function refuse(bool chosen) external {
        refuses = chosen;
    }

    function execute(address to, uint256 value, bytes calldata data) external {
        (bool done,) = to.call{value: value}(data);
        require(done, "the call failed");
        emit Transacted(msg.sender, address(0), keccak256(msg.data), to, value, data);
    }
}

/// The two reads of OP Stack's GasPriceOracle that bound a transaction's extra fees.
contract GasPriceOracle {
    function getL1FeeUpperBound(uint256 unsignedSize) external pure returns (uint256) {
        return (unsignedSize + 68) * 100 gwei;
    }

    function getOperatorFee(uint256 gas) external pure returns (uint256) {
        return gas * 2 + 1000;
    }
}

/// The oracle before the Fjord upgrade, which has no upper bound and goes by the bytes themselves.
contract EcotoneGasPriceOracle {
    function getL1Fee(bytes calldata unsigned) external pure returns (uint256) {
        uint256 gas = 68 * 16;
        for (uint256 i = 0; i < unsigned.length; i++) gas += unsigned[i] == 0 ? 4 : 16;
        return gas * 6 gwei;
    }
}
